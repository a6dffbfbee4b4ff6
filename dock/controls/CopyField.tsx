import { useId, useRef, useState } from 'react';

/** A text to take elsewhere. OBS's pages are no secure context, so they have no `navigator.clipboard`. */
export function CopyField({ label, value, rows = 3 }: { label: string; value: string; rows?: number }) {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<{ value: string; done: boolean }>();

  function copy() {
    field.current?.select();
    setCopied({ value, done: document.execCommand('copy') });
  }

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
        {copied?.value !== value ? 'Copier' : copied.done ? 'Copié' : 'Faites Ctrl+C'}
      </button>
    </div>
  );
}
