import { useId, useRef, useState } from 'react';

/** A text with a button that copies it. OBS's pages are not a secure context, so they have no `navigator.clipboard`. */
export function CopyField({ label, value, rows = 3 }: { label: string; value: string; rows?: number }) {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const [lastCopy, setLastCopy] = useState<{ value: string; succeeded: boolean }>();

  function copy() {
    field.current?.select();
    setLastCopy({ value, succeeded: document.execCommand('copy') });
  }

  const outcome = lastCopy?.succeeded ? 'Copié' : 'Faites Ctrl+C';
  return (
    <div className="stack">
      <div className="field">
        <label htmlFor={id}>{label}</label>
        <textarea
          id={id}
          ref={field}
          readOnly
          rows={rows}
          value={value}
          onFocus={({ target }) => target.select()}
        />
      </div>
      <button type="button" onClick={copy}>
        {lastCopy?.value === value ? outcome : 'Copier'}
      </button>
    </div>
  );
}
