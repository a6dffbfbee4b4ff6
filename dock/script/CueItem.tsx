import { memo } from 'react';
import type { Cue } from '../../shared/settings/schema';
import { once } from '../controls/once';
import { CueFields, type OnMend } from './CueFields';
import { clock } from './wording';

export type CueState = 'shown' | 'sending' | 'next';

const STATES = { shown: 'en cours', sending: 'envoi…', next: 'à venir' };

interface Props {
  n: number;
  cue: Cue;
  languages: string[];
  /** The column of the page's language. */
  main: number;
  state?: CueState;
  /** Whether Tab stops at its buttons. It would take long to get past them all. */
  reachable: boolean;
  typing: boolean;
  onJump(n: number): void;
  onTyping(n: number | null): void;
  onMend: OnMend;
}

export const CueItem = memo(function CueItem(props: Props) {
  const { n, cue, languages, main, state, reachable, typing, onJump, onTyping, onMend } = props;
  const tabIndex = reachable ? undefined : -1;
  const head = [n, cue.start !== undefined && clock(cue.start), state && STATES[state]];

  return (
    <li data-n={n} data-state={state} aria-current={state === 'shown' || undefined}>
      {typing ? (
        <CueFields
          n={n}
          languages={languages}
          texts={cue.texts}
          onMend={onMend}
          onEnd={() => onTyping(null)}
        />
      ) : (
        <button type="button" className="cue" tabIndex={tabIndex} onClick={once(() => onJump(n))}>
          <small>{head.filter(Boolean).join(' · ')}</small>
          {languages.map((lang, column) => (
            <span key={lang} dir="auto" className={column === main ? undefined : 'hint'}>
              {cue.texts[column] || '–'}
            </span>
          ))}
        </button>
      )}
      <button
        type="button"
        className="mend"
        tabIndex={tabIndex}
        aria-expanded={typing}
        onClick={once(() => onTyping(typing ? null : n))}
      >
        Corriger
      </button>
    </li>
  );
});
