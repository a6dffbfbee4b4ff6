import { useRef } from 'react';
import { isInsideObs } from '../base/addresses';

/** The button is not drawn inside OBS, because a file input can crash it. */
export function FileButton({ accept, onFile }: { accept: string; onFile(file: File): void }) {
  const input = useRef<HTMLInputElement>(null);
  if (isInsideObs()) return null;
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        Ouvrir un fichier…
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onFile(file);
          target.value = '';
        }}
      />
    </>
  );
}
