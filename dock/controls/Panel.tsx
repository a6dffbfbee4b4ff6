import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Icon } from './IconButton';
import './controls.css';
import './panels.css';

interface Props {
  title: string;
  id?: string;
  disabled?: boolean;
  children: ReactNode;
}

export function Panel({ title, id, disabled, children }: Props) {
  return (
    <fieldset className="panel" id={id} disabled={disabled}>
      <legend>{title}</legend>
      <div className="stack">{children}</div>
    </fieldset>
  );
}

interface FoldProps extends Props {
  /** A word or two beside the title, which say how the panel is set. */
  note?: string | false;
  /** A change of this prop folds or unfolds the panel. In between, the operator may do either. */
  open?: boolean;
  onToggle?(open: boolean): void;
}

/** A panel that is folded away. */
export function Fold({ title, note, disabled, id, open, onToggle, children }: FoldProps) {
  return (
    <details className="panel" id={id} open={open} onToggle={(event) => onToggle?.(event.currentTarget.open)}>
      <summary>
        <Icon of={ChevronRight} />
        {title} {note && <span className="hint one-line">{note}</span>}
      </summary>
      <fieldset className="stack" disabled={disabled}>
        {children}
      </fieldset>
    </details>
  );
}
