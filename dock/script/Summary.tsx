// Shows what the dock understood of a paste, so that the operator can check it before it replaces anything.
import { useEffect, useMemo, useState } from 'react';
import { Subtitles } from '../../overlay/view/Subtitles';
import { describeError } from '../../shared/base/failure';
import { createValue } from '../../shared/base/observable';
import { useValue } from '../../shared/base/use-value';
import type { CueOnAir } from '../../shared/settings/schema';
import { isTimed, type Script } from '../../shared/settings/script';
import type { Ruler } from '../../shared/show/pace/ruler';
import { isPlaying } from '../../shared/show/script/play';
import { listShownLanguages } from '../../shared/show/take-back/make-clear';
import { stripItalicTags } from '../../shared/text/language/italics';
import { capitalise, describeLanguage, formatCount, quoteNames } from '../base/wording';
import { Checkbox, Select } from '../controls/Choice';
import { findPageSize } from '../preview/page-size';
import { useEditor } from '../state/context';
import { useLanguages } from '../state/use-languages';
import { buildScript, type Choice, findLanguagePair, withChoice } from './parse/languages';
import type { ParsedScript } from './parse/parsed';
import { keepProgress, listLostEdits } from './replace';
import { listTooLongCues } from './too-long';
import { useScript } from './use-script';
import { describeMissingLanguages, formatClock } from './wording';

const KIND_LABELS = {
  lines: 'une par ligne',
  paragraphs: 'une par paragraphe',
  table: 'une par rangée du tableau',
  subtitles: 'avec leurs temps',
};
/** The menu's value for a column that goes into the notes. */
const AS_NOTE = '-';
const MAX_LISTED = 8;

const shorten = (text = '') => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

/** Measures the cues on an invisible overlay of its own, since the preview may be hidden. */
function FitCheck({ script }: { script: Script }) {
  const { page, settings } = useEditor();
  const [rulersValue] = useState(() => createValue<Ruler[]>([]));
  const rulers = useValue(rulersValue);
  const picture = useMemo(() => {
    // Any pace will do: it is what makes the view work out its rulers.
    const look = { ...settings, hideSubtitles: false, extras: { ...settings.extras, pace: 20 }, show: {} };
    const blocks = listShownLanguages(settings).map((lang) => ({ lang, lines: [], backlog: 0 }));
    return { settings: look, blocks, message: [], cue: null };
  }, [settings]);
  const size = findPageSize(settings.extras);
  const [tooLong, setTooLong] = useState<string[] | null>(null);
  useEffect(() => {
    if (rulers.length > 0) setTooLong(listTooLongCues(script, listShownLanguages(settings), rulers));
  }, [script, settings, rulers]);

  return (
    <>
      {tooLong?.length === 0 && <p>Toutes tiennent dans le style actuel.</p>}
      {tooLong && tooLong.length > 0 && (
        <p data-tone="warning">
          {formatCount(tooLong.length, 'réplique trop longue', 'répliques trop longues')} pour le style
          actuel : {`nº ${tooLong.slice(0, MAX_LISTED).join(', ')}${tooLong.length > MAX_LISTED ? '…' : '.'}`}{' '}
          Le texte s’affichera entier, sur plus de lignes ou en plus petit.
        </p>
      )}
      <div className="cue-measure" style={size} aria-hidden="true">
        <Subtitles picture={picture} page={page} size={size} rulers={rulersValue} />
      </div>
    </>
  );
}

function Overview({ script, kind }: { script: Script; kind: ParsedScript['kind'] }) {
  const { settings } = useEditor();
  const { cues, languages } = script;
  const languageWarning = describeMissingLanguages(languages, listShownLanguages(settings));
  const named = languages.filter(Boolean).map(describeLanguage);
  return (
    <>
      <p>
        <b>{formatCount(cues.length, 'réplique')}</b>, {KIND_LABELS[kind]}
        {isTimed(script) &&
          ` (${formatClock(cues[0]?.start ?? 0)} à ${formatClock(Math.max(...cues.map(({ end = 0 }) => end)))})`}
        {named.length > 0 && `, en ${named.join(', ')}`}.
      </p>
      {languageWarning && <p data-tone="warning">{languageWarning}</p>}
      <FitCheck script={script} />
    </>
  );
}

/** Says whether the operator's progress is kept, and which edits of the present script will be lost. */
function ReplacementEffects({ script }: { script: Script }) {
  const { page, settings } = useEditor();
  const present = useScript(page);
  if (!present) return null;
  const { cue, lastCue } = settings.show;
  const lost = listLostEdits(present, script).map(
    ({ number, texts }) =>
      `${number ? `${number} ` : ''}${shorten(stripItalicTags(texts.find(Boolean) ?? 'Blanc'))}`,
  );
  return (
    <>
      {(cue ?? lastCue) &&
        (keepProgress(present, settings.show, script) ? (
          <p>Votre place est gardée.</p>
        ) : (
          <ProgressLost cue={cue} />
        ))}
      {lost.length > 0 && (
        <p data-tone="warning">
          {formatCount(lost.length, 'modification sera perdue', 'modifications seront perdues')} :{' '}
          {quoteNames(lost)}
        </p>
      )}
    </>
  );
}

export function ProgressLost({ cue }: { cue: CueOnAir | undefined }) {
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
  const pair = findLanguagePair(script.languages, listShownLanguages(settings));
  function choose(checked: boolean) {
    setWanted(checked);
    onChange(checked);
  }
  if (!pair) return null;
  const label = `Afficher les deux langues : ${pair.map(describeLanguage).join(' et ')}`;
  return <Checkbox name="showBoth" label={label} checked={isWanted} onChange={choose} />;
}

interface Props {
  parsed: ParsedScript;
  firstChoices: Choice[];
  onChoose(choices: Choice[]): void;
  onShowBoth(isWanted: boolean): void;
}

export function Summary({ parsed, firstChoices, onChoose, onShowBoth }: Props) {
  const { kind, columns, cues, skipped, warnings } = parsed;
  const [choices, setChoices] = useState(firstChoices);
  const offered = useLanguages();
  const { script, refusal } = useMemo(() => {
    try {
      return { script: buildScript(parsed, choices, '') };
    } catch (error) {
      return { refusal: describeError(error) };
    }
  }, [parsed, choices]);
  const otherLanguages = columns.flatMap(({ lang }) =>
    lang && offered.every(([code]) => code !== lang) ? lang : [],
  );
  const options: [string, string][] = [
    ...offered,
    ...[...new Set(otherLanguages)].map((lang): [string, string] => [
      lang,
      capitalise(describeLanguage(lang)),
    ]),
    ...(columns.length > 1 ? [[AS_NOTE, 'En note'] as [string, string]] : []),
  ];

  function choose(column: number, value: string) {
    const next = withChoice(choices, column, value === AS_NOTE ? null : value);
    setChoices(next);
    onChoose(next);
  }

  return (
    <div className="stack cue-summary">
      {script ? <Overview script={script} kind={kind} /> : <p data-tone="error">{refusal}</p>}
      {warnings.slice(0, MAX_LISTED).map((warning) => (
        <p key={warning} data-tone="warning">
          {warning}
        </p>
      ))}
      {warnings.length > MAX_LISTED && (
        <p data-tone="warning">Et {formatCount(warnings.length - MAX_LISTED, 'autre')}.</p>
      )}
      {script && <ReplacementEffects script={script} />}
      {script && <ShowBoth script={script} onChange={onShowBoth} />}
      {skipped.length > 0 && (
        <p className="hint">Titre ou en-tête, non affiché : {quoteNames(skipped.map(shorten))}</p>
      )}
      {[...columns.entries()].map(([column, { name }]) => (
        <div key={column}>
          <Select
            name={`column${column + 1}`}
            label={columns.length > 1 ? shorten(name ?? `Colonne ${column + 1}`) : 'Langue'}
            value={choices[column] ?? AS_NOTE}
            options={
              firstChoices[column] === '' || choices[column] === '' ? [['', 'Toutes'], ...options] : options
            }
            onChange={(value) => choose(column, value)}
          />
          <p className="hint one-line" dir="auto">
            {shorten(cues.find(({ texts }) => texts[column])?.texts[column])}
          </p>
        </div>
      ))}
    </div>
  );
}
