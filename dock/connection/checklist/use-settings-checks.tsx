import { useValue } from '../../../shared/base/use-value';
import { CALLS } from '../../../shared/link/api/calls';
import type { Connection } from '../../../shared/link/connection/resolve';
import { buildSiblingAddress, isUnusableFromFile } from '../../base/addresses';
import { capitalise, toSentenceEnd } from '../../base/wording';
import { CopyField } from '../../controls/CopyField';
import { useEditor, usePageState } from '../../state/context';
import { useFailureReason } from '../diagnose';
import { BlockedHelp } from './BlockedHelp';
import { type Check, keepApplicable } from './check';

/** What stops working when a hosted API does not keep a group of the settings. */
const FEATURES_BY_GROUP: Record<string, string> = {
  extras: 'Position, défilement, rythme, silence et seconde langue',
  show: 'Effacement, message, retard, glossaire, lignes retouchées et texte lu',
};

function FileHelp() {
  return (
    <>
      <CopyField
        label="Dans OBS (Docks › Docks Internet personnalisés), donnez cette adresse :"
        value={buildSiblingAddress('dock.html')}
      />
      <p>Pour vMix :</p>
      <ol>
        <li>Lancez start-server.cmd.</li>
        <li>Copiez config.example.js sous le nom config.js, et activez-y la ligne « server ».</li>
        <li>Ajoutez overlay1.html comme entrée Web Browser.</li>
        <li>Réglez le style sur http://127.0.0.1:4580/dock.html.</li>
      </ol>
    </>
  );
}

/** Why the settings can be neither read nor written, if that is so. */
function useStoreFault(): Check | undefined {
  const { services, page, barrier, loaded, goTo } = useEditor();
  const { loadFailure, saveFailure } = usePageState();
  const { connection } = services;
  const { api, server, token } = connection;
  const isServed = server !== null && api === server;
  const stoppedBy = useValue(barrier);
  const settingsUrl = api && api + CALLS.getSettings[page].path.slice(1);
  const loadState = loaded ? 'read' : 'pending';
  const reason = useFailureReason(settingsUrl, loadFailure && !isServed ? 'failing' : loadState);
  const addressCures: Check['cures'] =
    api === null ? [] : [['Vérifier l’adresse', () => goTo('connexion', isServed ? 'server' : 'api')]];

  if (isUnusableFromFile(connection))
    return { tone: 'error', title: 'Ouvert en file://, ce dock ne pilote rien', detail: <FileHelp /> };
  if (stoppedBy === 'blocked')
    return {
      tone: 'error',
      title: 'Ce dock ne peut rien enregistrer',
      detail: <BlockedHelp connection={connection} />,
    };
  if (isServed && (stoppedBy === 'refused' || saveFailure?.forbidden))
    return {
      tone: 'error',
      title: token ? 'Le jeton de ce dock n’est plus le bon' : 'Sans jeton, ce dock ne peut rien modifier',
      detail: (
        <p>
          Collez le lien que le serveur affiche au démarrage, ou ouvrez{' '}
          <a href={`${server}dock.html`}>le dock du serveur</a> sur son PC.
        </p>
      ),
      cures: [['Donner le jeton', () => goTo('connexion', 'token')]],
    };
  if (loadFailure && isServed)
    return {
      tone: 'error',
      title: 'Le serveur ne répond pas',
      detail:
        'L’écran reste tel qu’il est. Relancez start-server.cmd, ou masquez la source dans OBS ou vMix.',
      cures: addressCures,
    };
  if (loadFailure)
    return {
      tone: 'error',
      title: 'Les réglages sont illisibles',
      detail: capitalise(toSentenceEnd(reason ?? loadFailure)),
      cures: addressCures,
    };
  // This is only a warning, since the status line already says so on every tab.
  if (saveFailure)
    return {
      tone: 'warning',
      title: 'Les réglages ne sont pas enregistrés',
      detail: capitalise(toSentenceEnd(saveFailure.cause)),
      cures: addressCures,
    };
  return undefined;
}

function describeStore({ api, server }: Connection): string {
  if (api === null) return 'dans ce navigateur';
  return api === server ? 'sur le serveur' : `sur ${api}`;
}

export function useSettingsChecks(): Check[] {
  const { services, status, loaded, settings } = useEditor();
  const { nothingStored, dropped, onAir, saveFailure } = usePageState();
  const notices = useValue(status)?.notices ?? [];
  const where = describeStore(services.connection);
  const isHideUnsaved = saveFailure && settings.hideSubtitles && !onAir.hideSubtitles;
  const allIsWell: Check = nothingStored
    ? { tone: 'good', title: 'Réglages par défaut', detail: `Ils seront enregistrés ${where}.` }
    : { tone: 'good', title: 'Réglages enregistrés', detail: `${capitalise(where)}.` };

  return keepApplicable(
    [
      isHideUnsaved && {
        tone: 'error',
        title: 'Masquage impossible : masquez la source dans OBS ou vMix',
      },
      useStoreFault(),
      services.configProblem && {
        tone: 'error',
        title: 'config.js est ignoré',
        detail: `${capitalise(services.configProblem)}. Comparez-le à config.example.js, puis rechargez les pages.`,
        cures: [['Recharger le dock', () => location.reload()]],
      },
      ...dropped.map(
        (group): Check => ({
          tone: 'error',
          title: `Cette API ne conserve pas le champ « ${group} »`,
          detail: `${FEATURES_BY_GROUP[group]} restent sans effet.`,
        }),
      ),
      notices.length > 0 && {
        tone: 'error',
        title: 'Le serveur signale un problème',
        detail: notices.map((notice) => <p key={notice}>{notice}</p>),
      },
    ],
    loaded ? allIsWell : { title: 'Chargement des réglages…' },
  );
}
