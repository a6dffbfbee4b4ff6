import type { ReactNode } from 'react';
import './controls.css';

interface Props {
  title: string;
  disabled?: boolean;
  children: ReactNode;
}

export function Panel({ title, disabled, children }: Props) {
  return (
    <fieldset className="panel" disabled={disabled}>
      <legend>{title}</legend>
      <div className="stack">{children}</div>
    </fieldset>
  );
}

interface FoldProps extends Props {
  id?: string;
  onToggle?(open: boolean): void;
}

/** A panel that is folded away. */
export function Fold({ title, disabled, id, onToggle, children }: FoldProps) {
  return (
    <details className="panel" id={id} onToggle={(event) => onToggle?.(event.currentTarget.open)}>
      <summary>{title}</summary>
      <fieldset className="stack" disabled={disabled}>
        {children}
      </fieldset>
    </details>
  );
}
