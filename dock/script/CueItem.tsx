import { Pencil } from 'lucide-react';
import { memo } from 'react';
import { LIMITS } from '../../shared/base/limits';
import type { Cue } from '../../shared/settings/schema';
import { Correction } from '../controls/Correction';
import { IconButton } from '../controls/IconButton';
import { once } from '../controls/once';
import { clock } from './wording';

export type CueState = 'past' | 'shown' | 'sending' | 'next';

const STATES = { past: undefined, shown: 'en cours', sending: 'envoi…', next: 'à venir' };

interface Props {
  n: number;
  cue: Cue;
  languages: string[];
  /** The column of the page's language. */
  main: number;
  state?: CueState;
  /** Whether Tab stops at its buttons. It would take long to get past them all. */
  reachable: boolean;
  /** What its correction holds, if that is open. */
  typed?: string[];
  onJump(n: number): void;
  onOpen(n: number): void;
  onType(n: number, texts: string[]): void;
  onEnd(n: number, texts?: string[]): void;
}

export const CueItem = memo(function CueItem(props: Props) {
  const { n, cue, languages, main, state, reachable, typed, onJump, onOpen, onType, onEnd } = props;
  const tabIndex = reachable ? undefined : -1;
  const columns = [main, ...[...languages.keys()].filter((column) => column !== main)];

  return (
    <li
      data-n={n}
      data-state={state}
      title={state && STATES[state]}
      aria-current={state === 'shown' || undefined}
    >
      <small>
        {n} {cue.start !== undefined && <time>{clock(cue.start)}</time>}
      </small>
      {typed ? (
        <Correction
          texts={typed}
          names={languages.length > 1 ? languages : undefined}
          longest={LIMITS.lineLength}
          lines
          onType={(texts) => onType(n, texts)}
          onEnd={(texts) => onEnd(n, texts)}
        />
      ) : (
        <button type="button" className="cue" tabIndex={tabIndex} onClick={once(() => onJump(n))}>
          {columns.map((column) => (
            <span key={column} dir="auto" className={column === main ? undefined : 'hint'}>
              {cue.texts[column] || '–'}
            </span>
          ))}
        </button>
      )}
      <IconButton
        icon={Pencil}
        label="Corriger"
        tabIndex={tabIndex}
        aria-expanded={Boolean(typed)}
        onClick={() => onOpen(n)}
      />
    </li>
  );
});
