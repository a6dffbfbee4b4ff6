// What keeps a page's text off the air, or out of its transcript, and what to do about it.

import { useValue } from '../../shared/base/use-value';
import { problemOf } from '../../shared/sources/problems';
import { goTo } from '../base/sections';
import { duration, firstSaveSwitches, languageName } from '../base/wording';
import { Notice } from '../controls/Notice';
import { invisibleBy, readState, STALE_MS } from '../state/air';
import { useEditor } from '../state/context';
import { useAir } from '../state/use-air';
import { blockedReason, pathTrouble } from './diagnose';
import { type Read, useOwnTrouble, useReads } from './reads';
import { useProblem } from './use-problem';

const TO_SOURCE: [string, () => void] = ['Régler le texte lu', () => goTo('connexion')];

/** It looks missing, but writing a file would not help. */
function isOutOfReach({ state, isObsSource, url }: Read, all: Read[]): boolean {
  if (state !== 'missing' || url === null) return state === 'missing' && isObsSource;
  // An older OBS reads such a path well, and then a missing history is no trouble.
  const isSuspect = pathTrouble(url) !== null && all.every((read) => read.state === 'missing');
  return isSuspect || blockedReason(url, location.href) !== null;
}

function ReadProblem({ read }: { read: Read }) {
  const problem = useProblem(useEditor(), read);
  return problem && <Notice cure={TO_SOURCE}>{`${read.label} : ${problem}`}</Notice>;
}

function NoFile({ reads }: { reads: Read[] }) {
  const { page, status } = useEditor();
  const [first] = reads;
  const others = useValue(status)?.languages[page].filter((lang) => lang !== first?.lang) ?? [];
  if (!first) return <Notice cure={TO_SOURCE}>Aucun fichier n’est lu : leurs deux noms sont vides.</Notice>;
  return (
    <Notice cure={others.length > 0 ? ['Changer de langue', () => goTo('langue')] : TO_SOURCE}>
      <b>Aucun texte à lire.</b> Votre outil doit écrire dans <span className="path">{first.label}</span>
      {others.length > 0 && `. Le dossier a du texte en ${others.map(languageName).join(', ')}.`}
    </Notice>
  );
}

function Invisible() {
  const { page, onAir, edit } = useEditor();
  const field = invisibleBy(onAir, page);
  if (field === 'opacity')
    return (
      <Notice cure={['Remettre à 100 %', () => edit({ opacity: 1 })]}>
        L’opacité générale est à 0 : rien ne se voit.
      </Notice>
    );
  return (
    field && (
      <Notice cure={['Remettre en blanc', () => edit({ color: '#ffffff' })]}>
        Les lettres sont transparentes.
      </Notice>
    )
  );
}

export function AirNotices() {
  const editor = useEditor();
  const { services, page, loaded, loadFailure, settings, onAir, unsaved } = editor;
  const { report, ageMs } = useAir(editor, page);
  const reads = useReads(editor, page, report);
  const ownTrouble = useOwnTrouble(editor, page, reads);
  if (!report || !loaded) return null;

  const { server } = services.connection;
  // A server that is down has a notice of its own.
  if (server && loadFailure) return null;
  // So has a dock that was opened as a file.
  if (location.protocol === 'file:' && services.connection.api === null) return null;
  const languages = [...new Set(reads.map(({ lang }) => lang))];
  const byLanguage =
    languages.length > 0 ? languages.map((lang) => reads.filter((read) => read.lang === lang)) : [[]];
  const foreign = reads.find((read) => read.foreign && read.lang === onAir.currentLang);
  const flows = readState(report) === null;
  return (
    <>
      {report.offScene && (
        <Notice>La source n’est pas dans le programme d’OBS : affichez-la, ou passez à sa scène.</Notice>
      )}
      <Invisible />
      {byLanguage.map((own) => {
        const failing = own.find((read) => problemOf(read) || isOutOfReach(read, own));
        const key = own[0]?.lang ?? '';
        if (failing) return <ReadProblem key={key} read={failing} />;
        // A show that is all prepared has no live text to miss.
        return (
          !onAir.show.cue &&
          readState({ ...report, reads: own }) === 'noFile' && <NoFile key={key} reads={own} />
        );
      })}
      {flows && !onAir.show.cue && ageMs !== null && ageMs >= STALE_MS && (
        <Notice>
          <b>Aucun texte depuis {duration(ageMs)}.</b> Si l’on parle, vérifiez l’outil qui écrit dans{' '}
          <span className="path">{reads[0]?.label}</span>
        </Notice>
      )}
      {ownTrouble && <ReadProblem read={ownTrouble} />}
      {foreign && (
        <Notice>
          La source lit <span className="path">{foreign.label}</span>, que ce dock ne lit pas : ses lignes et
          son aperçu peuvent différer. Donnez à tous deux la même adresse ou le même config.js.
        </Notice>
      )}
      {server && flows && ageMs !== null && !report.recorded && (
        <Notice cure={TO_SOURCE}>
          <b>Rien n’est enregistré pour la transcription.</b> Le serveur n’enregistre que les fichiers de son
          dossier, ou la source d’OBS, que ce dock ou son config.js lui nomment.
        </Notice>
      )}
      {report.content === 'text' && !unsaved && settings.currentLang !== onAir.currentLang && (
        <Notice cure={['Garder cette langue', () => editor.edit({ currentLang: onAir.currentLang })]}>
          {firstSaveSwitches(onAir.currentLang, settings.currentLang)}
        </Notice>
      )}
    </>
  );
}
