import { useMemo } from 'react';
import { useValue } from '../../../shared/base/use-value';
import type { Source } from '../../../shared/settings/schema';
import { COMMANDS } from '../../../shared/show/commands/commands';
import { shownLanguages } from '../../../shared/show/take-back/clear';
import { problemOf } from '../../../shared/sources/problems';
import { duration, knownLanguage, languageName } from '../../base/wording';
import { useScript } from '../../script/use-script';
import { readState, STALE_MS } from '../../state/air';
import { useEditor } from '../../state/context';
import { useAir } from '../../state/use-air';
import { useLanguages } from '../../state/use-languages';
import { checkFolder } from '../checks';
import { blockedReason, pathTrouble } from '../diagnose';
import { type Read, useOwnTrouble, useReads } from '../reads';
import { useProblem } from '../use-problem';
import { applying, type Check, type Cure } from './check';
import { findWrittenAt, watchOtherLanguages } from './other-language';

/** It looks missing, but writing a file would not help. */
function isOutOfReach({ state, isObsSource, url }: Read, all: Read[]): boolean {
  if (state !== 'missing' || url === null) return state === 'missing' && isObsSource;
  // An older OBS reads such a path well, and then a missing history is no trouble.
  const isSuspect = pathTrouble(url) !== null && all.every((read) => read.state === 'missing');
  return isSuspect || blockedReason(url, location.href) !== null;
}

function Problem({ read }: { read: Read }) {
  return <p>{`${read.label} : ${useProblem(useEditor(), read) ?? '…'}`}</p>;
}

const withPath = (words: string, path?: string) => (
  <p>
    {words} <span className="path">{path}</span>
  </p>
);

/** Other languages are only read while the checklist is in view. */
function useOtherLanguage() {
  const { services, page, tab, onAir } = useEditor();
  const { source } = services;
  const { currentLang, show } = onAir;
  const offAir = useLanguages().flatMap(([lang]) => (shownLanguages(onAir).includes(lang) ? [] : lang));
  const watched = JSON.stringify([tab === 'connexion' ? offAir : [], show.source ?? {}]);
  const { own, other } = useMemo(() => {
    const [languages, chosen]: [string[], Source] = JSON.parse(watched);
    const feedOf = (lang: string) => source.feed(page, lang, chosen);
    const own = feedOf(currentLang);
    return {
      own,
      other: watchOtherLanguages(
        own,
        languages.map((lang) => [lang, feedOf(lang)]),
      ),
    };
  }, [source, page, currentLang, watched]);
  return { other: useValue(other), isOwnDated: Number.isFinite(findWrittenAt(own.get())) };
}

export function useTextChecks(): Check[] {
  const editor = useEditor();
  const { services, page, loaded, loadFailure, onAir, run, goTo } = editor;
  const { api, server, chosen } = services.connection;
  const { report, ageMs } = useAir(editor, page);
  const reads = useReads(editor, page, report);
  const ownTrouble = useOwnTrouble(editor, page, reads);
  const { other, isOwnDated } = useOtherLanguage();
  // A show that is all prepared has no live text to miss.
  const silenceTone = useScript(page) ? undefined : 'warning';
  // A server that is down, and a dock that was opened as a file, each have a row of their own.
  if (!report || !loaded || (server && loadFailure) || (location.protocol === 'file:' && api === null))
    return [{ title: 'Le texte n’est pas lu pour l’instant' }];

  const toFiles: Cure = ['Choisir les fichiers', () => goTo('connexion', `current${page}`)];
  const switches: Cure[] = other
    ? [[`Passer en ${knownLanguage(other.lang) ?? other.lang}`, () => run(COMMANDS.language(other.lang))]]
    : [];
  const alsoThere = other ? `Le dossier a du texte en ${languageName(other.lang)}. ` : '';

  function checkLanguage(lang: string, index: number): Check {
    const own = reads.filter((read) => read.lang === lang);
    const name = knownLanguage(lang) ?? lang;
    const path = (own.find(({ state }) => state === 'found') ?? own[0])?.label;
    const failing = own.find((read) => problemOf(read) || isOutOfReach(read, own));
    const isMissing = report !== null && readState({ ...report, reads: own }) === 'noFile';
    const cures = index === 0 ? [...switches, toFiles] : [toFiles];
    if (index === 0 && other?.isArriving)
      return {
        tone: 'warning',
        title: `Le texte arrive en ${languageName(other.lang)}`,
        detail: `La page est en ${name}.`,
        cures: switches,
      };
    if (failing)
      return {
        tone: 'error',
        title: `Le texte en ${name} est illisible`,
        detail: <Problem read={failing} />,
        cures,
      };
    if (isMissing)
      return {
        tone: silenceTone,
        title: `Aucun texte à lire en ${name}`,
        detail: withPath(`${alsoThere}Votre outil doit écrire dans`, path),
        cures,
      };
    if (ageMs === null)
      return { title: `En attente de texte en ${name}`, detail: withPath('Dans', path), cures: switches };
    if (index > 0)
      return { tone: 'good', title: `Le texte en ${name} est lu`, detail: withPath('Dans', path) };
    if (ageMs >= STALE_MS)
      return {
        tone: silenceTone,
        title: `Aucun texte depuis ${duration(ageMs)}`,
        detail: withPath(`${alsoThere}Si l’on parle en ${name}, vérifiez l’outil qui écrit dans`, path),
        cures,
      };
    if (!isOwnDated)
      return {
        title: `Du texte en ${name}, d’âge inconnu`,
        detail: withPath(`${alsoThere}Rien de nouveau depuis ${duration(ageMs)} dans`, path),
        cures: switches,
      };
    return {
      tone: 'good',
      title: 'Le texte arrive',
      detail: withPath(`Il y a ${duration(ageMs)}, dans`, path),
    };
  }

  const badFolder = chosen.texts && checkFolder(chosen.texts.value);
  const foreign = reads.find((read) => read.foreign && read.lang === onAir.currentLang);
  const isUnrecorded = server !== null && readState(report) === null && ageMs !== null && !report.recorded;
  return applying([
    badFolder && {
      tone: 'error',
      title: 'Le dossier donné ne convient pas',
      detail: badFolder,
      cures: [['Voir ce dossier', () => goTo('connexion', 'texts')]],
    },
    reads.length === 0 && {
      tone: silenceTone,
      title: 'Aucun fichier n’est lu',
      detail: 'Leurs deux noms sont vides.',
      cures: [toFiles],
    },
    ...[...new Set(reads.map(({ lang }) => lang))].map(checkLanguage),
    ownTrouble && {
      tone: 'error',
      title: 'Ce dock ne lit pas le texte',
      detail: <Problem read={ownTrouble} />,
    },
    foreign && {
      tone: 'warning',
      title: 'Ce dock et la source lisent des textes différents',
      detail: withPath(
        'Donnez à tous deux la même adresse ou le même config.js. La source lit',
        foreign.label,
      ),
    },
    isUnrecorded && {
      tone: 'error',
      title: 'Rien n’est enregistré pour la transcription',
      detail:
        'Le serveur n’enregistre que les fichiers de son dossier, ou la source d’OBS, que ce dock ou son config.js lui nomment.',
      cures: [toFiles],
    },
  ]);
}
