// The checklist's row for one language that a page shows.
import { describeFileProblem } from '../../../shared/sources/problems';
import { describeLanguage, findLanguageName, formatDuration } from '../../base/wording';
import { STALE_MS, type Tone } from '../../state/air';
import { useEditor } from '../../state/context';
import { explainBadPath, explainBlockedUrl } from '../diagnose';
import type { Read } from '../reads';
import { useReadProblem } from '../use-read-problem';
import type { Check, Cure } from './check';
import type { OtherLanguage } from './other-language';

/** Whether a file looks missing for a reason that writing it would not mend. */
function isOutOfReach({ state, isObsSource, url }: Read, all: Read[]): boolean {
  if (state !== 'missing') return false;
  if (url === null) return isObsSource;
  // An older OBS can read such a path, so the path is only blamed if no file at all is found.
  const isSuspect = explainBadPath(url) !== null && all.every((read) => read.state === 'missing');
  return isSuspect || explainBlockedUrl(url, location.href) !== null;
}

export function ReadProblem({ read }: { read: Read }) {
  return <p>{`${read.label} : ${useReadProblem(useEditor(), read) ?? '…'}`}</p>;
}

export const renderWithPath = (words: string, path?: string) => (
  <p>
    {words} <span className="path">{path}</span>
  </p>
);

export interface LanguageFacts {
  lang: string;
  reads: Read[];
  isMissing: boolean;
  /** How long ago the page's text changed, or was found. */
  ageMs: number | null;
  /** Whether the text has been seen to change, so that its age is known. `null` for a second language. */
  isDated: boolean | null;
  other: OtherLanguage | null;
  /** The tone of the row when no text comes. */
  silenceTone?: Tone;
  switchTo(lang: string): void;
  chooseFiles: Cure;
}

const nameLanguage = (lang: string) => findLanguageName(lang) ?? lang;

export function checkLanguage(facts: LanguageFacts): Check {
  const { reads, isMissing, ageMs, isDated, other, silenceTone, switchTo, chooseFiles } = facts;
  const name = nameLanguage(facts.lang);
  const switchCures: Cure[] = other
    ? [[`Passer en ${nameLanguage(other.lang)}`, () => switchTo(other.lang)]]
    : [];
  const cures = [...switchCures, chooseFiles];
  const path = (reads.find(({ state }) => state === 'found') ?? reads[0])?.label;
  const otherLanguageHint = other ? `Le dossier a du texte en ${describeLanguage(other.lang)}. ` : '';
  const advise = (words: string) => renderWithPath(otherLanguageHint + words, path);

  if (other?.isArriving) {
    const title = `Le texte arrive en ${describeLanguage(other.lang)}`;
    return { tone: 'warning', title, detail: `La page est en ${name}.`, cures: switchCures };
  }
  const failing = reads.find((read) => describeFileProblem(read) || isOutOfReach(read, reads));
  if (failing)
    return {
      tone: 'error',
      title: `Le texte en ${name} est illisible`,
      detail: <ReadProblem read={failing} />,
      cures,
    };
  if (isMissing) {
    const detail = advise('Votre outil doit écrire dans');
    return { tone: silenceTone, title: `Aucun texte à lire en ${name}`, detail, cures };
  }
  if (ageMs === null)
    return { title: `En attente de texte en ${name}`, detail: advise('Lu dans'), cures: switchCures };
  if (isDated === null) return { tone: 'good', title: `Le texte en ${name} est lu`, detail: advise('Dans') };
  if (ageMs >= STALE_MS) {
    const detail = advise(`Si l’on parle en ${name}, vérifiez l’outil qui écrit dans`);
    return { tone: silenceTone, title: `Aucun texte depuis ${formatDuration(ageMs)}`, detail, cures };
  }
  if (!isDated) {
    const detail = advise(`Rien de nouveau depuis ${formatDuration(ageMs)} dans`);
    return { title: `Du texte en ${name}, d’âge inconnu`, detail, cures: switchCures };
  }
  return {
    tone: 'good',
    title: 'Le texte arrive',
    detail: renderWithPath(`Il y a ${formatDuration(ageMs)}, dans`, path),
  };
}
