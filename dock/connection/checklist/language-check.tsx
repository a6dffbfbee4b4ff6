// The checklist's row for one language that a page shows.
import { problemOf } from '../../../shared/sources/problems';
import { duration, knownLanguage, languageName } from '../../base/wording';
import { STALE_MS, type Tone } from '../../state/air';
import { useEditor } from '../../state/context';
import { blockedReason, pathTrouble } from '../diagnose';
import type { Read } from '../reads';
import { useProblem } from '../use-problem';
import type { Check, Cure } from './check';
import type { OtherLanguage } from './other-language';

/** It looks missing, but writing a file would not help. */
function isOutOfReach({ state, isObsSource, url }: Read, all: Read[]): boolean {
  if (state !== 'missing' || url === null) return state === 'missing' && isObsSource;
  // An older OBS reads such a path well, and then a missing history is no trouble.
  const isSuspect = pathTrouble(url) !== null && all.every((read) => read.state === 'missing');
  return isSuspect || blockedReason(url, location.href) !== null;
}

export function Problem({ read }: { read: Read }) {
  return <p>{`${read.label} : ${useProblem(useEditor(), read) ?? '…'}`}</p>;
}

export const withPath = (words: string, path?: string) => (
  <p>
    {words} <span className="path">{path}</span>
  </p>
);

export interface Facts {
  lang: string;
  reads: Read[];
  isMissing: boolean;
  /** How long ago the page's text changed, or was found. */
  ageMs: number | null;
  /** Whether it has been seen to change. `null` for a second language, of which that is not known. */
  isDated: boolean | null;
  other: OtherLanguage | null;
  /** How much it matters that no text comes. */
  silenceTone?: Tone;
  switchTo(lang: string): void;
  toFiles: Cure;
}

const nameOf = (lang: string) => knownLanguage(lang) ?? lang;

export function checkLanguage(facts: Facts): Check {
  const { reads, isMissing, ageMs, isDated, other, silenceTone, switchTo, toFiles } = facts;
  const name = nameOf(facts.lang);
  const offer: Cure[] = other ? [[`Passer en ${nameOf(other.lang)}`, () => switchTo(other.lang)]] : [];
  const cures = [...offer, toFiles];
  const path = (reads.find(({ state }) => state === 'found') ?? reads[0])?.label;
  const alsoThere = other ? `Le dossier a du texte en ${languageName(other.lang)}. ` : '';
  const advise = (words: string) => withPath(alsoThere + words, path);

  if (other?.isArriving) {
    const title = `Le texte arrive en ${languageName(other.lang)}`;
    return { tone: 'warning', title, detail: `La page est en ${name}.`, cures: offer };
  }
  const failing = reads.find((read) => problemOf(read) || isOutOfReach(read, reads));
  if (failing)
    return {
      tone: 'error',
      title: `Le texte en ${name} est illisible`,
      detail: <Problem read={failing} />,
      cures,
    };
  if (isMissing) {
    const detail = advise('Votre outil doit écrire dans');
    return { tone: silenceTone, title: `Aucun texte à lire en ${name}`, detail, cures };
  }
  if (ageMs === null)
    return { title: `En attente de texte en ${name}`, detail: advise('Lu dans'), cures: offer };
  if (isDated === null) return { tone: 'good', title: `Le texte en ${name} est lu`, detail: advise('Dans') };
  if (ageMs >= STALE_MS) {
    const detail = advise(`Si l’on parle en ${name}, vérifiez l’outil qui écrit dans`);
    return { tone: silenceTone, title: `Aucun texte depuis ${duration(ageMs)}`, detail, cures };
  }
  if (!isDated) {
    const detail = advise(`Rien de nouveau depuis ${duration(ageMs)} dans`);
    return { title: `Du texte en ${name}, d’âge inconnu`, detail, cures: offer };
  }
  return {
    tone: 'good',
    title: 'Le texte arrive',
    detail: withPath(`Il y a ${duration(ageMs)}, dans`, path),
  };
}
