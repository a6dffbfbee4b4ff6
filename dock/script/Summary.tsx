// What the dock understood of a paste, before it replaces anything.
import { useEffect, useMemo, useState } from 'react';
import { Subtitles } from '../../overlay/view/Subtitles';
import { causeOf } from '../../shared/base/failure';
import { createValue } from '../../shared/base/observable';
import { useValue } from '../../shared/base/use-value';
import type { Aired } from '../../shared/settings/schema';
import { isTimed, type Script } from '../../shared/settings/script';
import type { Ruler } from '../../shared/show/pace/ruler';
import { isPlaying } from '../../shared/show/script/play';
import { shownLanguages } from '../../shared/show/take-back/clear';
import { stripTags } from '../../shared/text/language/italics';
import { capitalised, count, languageName, quoted } from '../base/wording';
import { Checkbox, Select } from '../controls/Choice';
import { findPageSize } from '../preview/page-size';
import { useEditor } from '../state/context';
import { useLanguages } from '../state/use-languages';
import { type Choice, findPair, scriptOf, withChoice } from './read/languages';
import type { Reading } from './read/reading';
import { keepPlace, listLostEdits } from './replace';
import { tooLong } from './too-long';
import { useScript } from './use-script';
import { clock, languageGap } from './wording';

const KINDS = {
  lines: 'une par ligne',
  paragraphs: 'une par paragraphe',
  table: 'une par rangée du tableau',
  subtitles: 'avec leurs temps',
};
const IGNORED = '-';
const LISTED = 8;

const excerpt = (text = '') => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

/** Measures the cues on a page of its own, which is there even while the preview is hidden. */
function TooLong({ script }: { script: Script }) {
  const { page, settings } = useEditor();
  const [room] = useState(() => createValue<Ruler[]>([]));
  const rulers = useValue(room);
  const picture = useMemo(() => {
    const look = { ...settings, hideSubtitles: false, extras: { ...settings.extras, pace: 20 }, show: {} };
    const blocks = shownLanguages(settings).map((lang) => ({ lang, lines: [], backlog: 0 }));
    return { settings: look, blocks, message: [], cue: null };
  }, [settings]);
  const size = findPageSize(settings.extras);
  const [long, setLong] = useState<string[] | null>(null);
  useEffect(() => {
    if (rulers.length > 0) setLong(tooLong(script, shownLanguages(settings), rulers));
  }, [script, settings, rulers]);

  return (
    <>
      {long?.length === 0 && <p>Toutes tiennent dans le style actuel.</p>}
      {long && long.length > 0 && (
        <p data-tone="warning">
          {count(long.length, 'réplique trop longue', 'répliques trop longues')} pour le style actuel :{' '}
          {`nº ${long.slice(0, LISTED).join(', ')}${long.length > LISTED ? '…' : '.'}`} Le texte s’affichera
          entier, sur plus de lignes ou en plus petit.
        </p>
      )}
      <div className="cue-measure" style={size} aria-hidden="true">
        <Subtitles picture={picture} page={page} size={size} rulers={room} />
      </div>
    </>
  );
}

function Understood({ script, kind }: { script: Script; kind: Reading['kind'] }) {
  const { settings } = useEditor();
  const { cues, languages } = script;
  const gap = languageGap(languages, shownLanguages(settings));
  const named = languages.filter(Boolean).map(languageName);
  return (
    <>
      <p>
        <b>{count(cues.length, 'réplique')}</b>, {KINDS[kind]}
        {isTimed(script) &&
          ` (${clock(cues[0]?.start ?? 0)} à ${clock(Math.max(...cues.map(({ end = 0 }) => end)))})`}
        {named.length > 0 && `, en ${named.join(', ')}`}.
      </p>
      {gap && <p data-tone="warning">{gap}</p>}
      <TooLong script={script} />
    </>
  );
}

/** What becomes of the present list's place and edits. */
function Replacing({ script }: { script: Script }) {
  const { page, settings } = useEditor();
  const present = useScript(page);
  if (!present) return null;
  const { cue, lastCue } = settings.show;
  const lost = listLostEdits(present, script).map(
    ({ number, texts }) =>
      `${number ? `${number} ` : ''}${excerpt(stripTags(texts.find(Boolean) ?? 'Blanc'))}`,
  );
  return (
    <>
      {(cue ?? lastCue) &&
        (keepPlace(present, settings.show, script) ? (
          <p>Votre place est gardée.</p>
        ) : (
          <PlaceLost cue={cue} />
        ))}
      {lost.length > 0 && (
        <p data-tone="warning">
          {count(lost.length, 'modification sera perdue', 'modifications seront perdues')} : {quoted(lost)}
        </p>
      )}
    </>
  );
}

export function PlaceLost({ cue }: { cue: Aired | undefined }) {
  return (
    <p data-tone="warning">
      Votre place dans la conduite actuelle sera perdue.{' '}
      {cue && (isPlaying(cue) ? 'La lecture s’arrêtera sur un blanc.' : 'L’écran restera tel quel.')}
    </p>
  );
}

function ShowBoth({ script, onChange }: { script: Script; onChange(isWanted: boolean): void }) {
  const { settings } = useEditor();
  const [isWanted, setWanted] = useState(false);
  const pair = findPair(script.languages, shownLanguages(settings));
  function choose(checked: boolean) {
    setWanted(checked);
    onChange(checked);
  }
  if (!pair) return null;
  const label = `Afficher les deux langues : ${pair.map(languageName).join(' et ')}`;
  return <Checkbox name="showBoth" label={label} checked={isWanted} onChange={choose} />;
}

interface Props {
  reading: Reading;
  first: Choice[];
  onChange(choices: Choice[]): void;
  onShowBoth(isWanted: boolean): void;
}

export function Summary({ reading, first, onChange, onShowBoth }: Props) {
  const { kind, columns, cues, skipped, warnings } = reading;
  const [choices, setChoices] = useState(first);
  const offered = useLanguages();
  const script = useMemo(() => {
    try {
      return scriptOf(reading, choices, '');
    } catch (error) {
      return causeOf(error);
    }
  }, [reading, choices]);
  const others = columns.flatMap(({ lang }) =>
    lang && offered.every(([code]) => code !== lang) ? lang : [],
  );
  const options: [string, string][] = [
    ...offered,
    ...[...new Set(others)].map((lang): [string, string] => [lang, capitalised(languageName(lang))]),
    ...(columns.length > 1 ? [[IGNORED, 'En note'] as [string, string]] : []),
  ];

  function choose(column: number, value: string) {
    const next = withChoice(choices, column, value === IGNORED ? null : value);
    setChoices(next);
    onChange(next);
  }

  return (
    <div className="stack cue-summary">
      {typeof script === 'string' ? (
        <p data-tone="error">{script}</p>
      ) : (
        <Understood script={script} kind={kind} />
      )}
      {warnings.slice(0, LISTED).map((warning) => (
        <p key={warning} data-tone="warning">
          {warning}
        </p>
      ))}
      {warnings.length > LISTED && <p data-tone="warning">Et {count(warnings.length - LISTED, 'autre')}.</p>}
      {typeof script !== 'string' && <Replacing script={script} />}
      {typeof script !== 'string' && <ShowBoth script={script} onChange={onShowBoth} />}
      {skipped.length > 0 && (
        <p className="hint">Titre ou en-tête, non affiché : {quoted(skipped.map(excerpt))}</p>
      )}
      {[...columns.entries()].map(([column, { name }]) => (
        <div key={column}>
          <Select
            name={`column${column + 1}`}
            label={columns.length > 1 ? excerpt(name ?? `Colonne ${column + 1}`) : 'Langue'}
            value={choices[column] ?? IGNORED}
            options={first[column] === '' || choices[column] === '' ? [['', 'Toutes'], ...options] : options}
            onChange={(value) => choose(column, value)}
          />
          <p className="hint one-line" dir="auto">
            {excerpt(cues.find(({ texts }) => texts[column])?.texts[column])}
          </p>
        </div>
      ))}
    </div>
  );
}
