import { Pencil } from 'lucide-react';
import { memo } from 'react';
import { LIMITS } from '../../shared/base/limits';
import type { ScriptCue } from '../../shared/settings/script';
import { listRuns, markItalics, splitItalics } from '../../shared/text/language/italics';
import { Correction } from '../controls/Correction';
import { ignoreDoubleClick } from '../controls/double-click';
import { IconButton } from '../controls/IconButton';
import type { Side } from './new-cue';
import { formatClock } from './wording';

export type CueState = 'past' | 'shown' | 'sending' | 'next';

const STATE_TITLES = { past: undefined, shown: 'en cours', sending: 'envoi…', next: 'à venir' };

/** What an item can ask of the list. `fields` are a correction's texts: one for each language, then the note. */
export interface CueActions {
  jump(rank: number): void;
  open(rank: number): void;
  type(rank: number, fields: string[]): void;
  /** Ends the correction. `fields` is absent if the operator cancels. */
  end(rank: number, fields?: string[]): void;
  insert(rank: number, side: Side, fields: string[]): void;
  remove(rank: number): void;
}

interface Props {
  rank: number;
  /** Absent for a new cue that is still being typed. */
  cue?: ScriptCue;
  label: string;
  languages: string[];
  /** The column of the page's language. */
  mainColumn: number;
  state?: CueState;
  /** Whether Tab stops at this item's buttons. Stopping at every item would make the list slow to get past. */
  isTabStop: boolean;
  /** The fields of this item's correction, if it is open. */
  typed?: string[];
  actions: CueActions;
}

function CueText({ tagged }: { tagged: string }) {
  const { text, italics } = splitItalics(markItalics(tagged));
  // biome-ignore lint/suspicious/noArrayIndexKey: a text's runs have no other name.
  return listRuns(text, italics).map((run, at) => (run.isItalic ? <i key={at}>{run.text}</i> : run.text));
}

function CueForm({ rank, cue, languages, typed = [], actions }: Props) {
  const labels = languages.map((lang) => (languages.length > 1 ? `Correction (${lang})` : 'Correction'));
  return (
    <Correction
      texts={typed}
      labels={[...labels, 'Note']}
      captions={[...languages.map((lang) => lang.toUpperCase() || 'Texte'), 'Note']}
      isNew={!cue}
      maxLength={LIMITS.lineLength}
      isMultiline
      onType={(fields) => actions.type(rank, fields)}
      onEnd={(fields) => actions.end(rank, fields)}
      renderMore={(fields) =>
        cue && (
          <div className="buttons cue-actions">
            <button type="button" onClick={ignoreDoubleClick(() => actions.insert(rank, 'before', fields))}>
              Insérer avant
            </button>
            <button type="button" onClick={ignoreDoubleClick(() => actions.insert(rank, 'after', fields))}>
              Insérer après
            </button>
            <button type="button" onClick={ignoreDoubleClick(() => actions.remove(rank))}>
              Supprimer
            </button>
          </div>
        )
      }
    />
  );
}

export const CueItem = memo(function CueItem(props: Props) {
  const { rank, cue, label, languages, mainColumn, state, isTabStop, typed, actions } = props;
  const tabIndex = isTabStop ? undefined : -1;
  const columns = [mainColumn, ...[...languages.keys()].filter((column) => column !== mainColumn)];
  const isBlank = !cue?.texts.some(Boolean);

  return (
    <li
      data-n={rank}
      data-state={state}
      title={state && STATE_TITLES[state]}
      aria-current={state === 'shown' || undefined}
    >
      {cue?.heading && <h2>{cue.heading.replaceAll('\n', ' · ')}</h2>}
      <small>
        {label} {cue?.start !== undefined && <time>{formatClock(cue.start)}</time>}
      </small>
      {typed ? (
        <CueForm {...props} />
      ) : (
        <button
          type="button"
          className="cue"
          tabIndex={tabIndex}
          onClick={ignoreDoubleClick(() => actions.jump(rank))}
        >
          {isBlank && <span className="blank">Blanc</span>}
          {(isBlank ? [] : columns).map((column) => (
            <span key={column} dir="auto" className={column === mainColumn ? undefined : 'hint'}>
              <CueText tagged={cue?.texts[column] || '–'} />
            </span>
          ))}
          {cue?.note && <span className="note">{cue.note}</span>}
        </button>
      )}
      <IconButton
        icon={Pencil}
        label="Corriger"
        tabIndex={tabIndex}
        aria-expanded={Boolean(typed)}
        onClick={() => actions.open(rank)}
      />
    </li>
  );
});
