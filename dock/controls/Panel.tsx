import type { ReactNode } from 'react';
import type { Section } from '../base/sections';
import './controls.css';

interface Props {
  title: string;
  id?: Section;
  disabled?: boolean;
  children: ReactNode;
}

export function Panel({ title, id, disabled, children }: Props) {
  return (
    <fieldset className="panel" id={id} tabIndex={id && -1} disabled={disabled}>
      <legend>{title}</legend>
      <div className="stack">{children}</div>
    </fieldset>
  );
}

interface FoldProps extends Props {
  /** Unfolds it as it turns true. */
  open?: boolean;
  onToggle?(open: boolean): void;
}

/** A panel that is folded away. */
export function Fold({ title, disabled, id, open, onToggle, children }: FoldProps) {
  return (
    <details className="panel" id={id} open={open} onToggle={(event) => onToggle?.(event.currentTarget.open)}>
      <summary>{title}</summary>
      <fieldset className="stack" disabled={disabled}>
        {children}
      </fieldset>
    </details>
  );
}
