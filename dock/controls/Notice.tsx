import type { ReactNode } from 'react';

interface Props {
  children: ReactNode;
  /** What mends it, or leads to where that is done. */
  cure?: [label: string, action: () => unknown];
}

/** Something that keeps text off the air, or that would lose work. */
export function Notice({ children, cure }: Props) {
  return (
    <div className="notice stack">
      <p>{children}</p>
      {cure && (
        <button type="button" onClick={cure[1]}>
          {cure[0]}
        </button>
      )}
    </div>
  );
}
