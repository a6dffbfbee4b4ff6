import { useValue } from '../../shared/base/use-value';
import { overlayAddress, siblingInObs } from '../base/addresses';
import { goTo } from '../base/sections';
import { CopyField } from '../controls/CopyField';
import { Notice } from '../controls/Notice';
import { useEditor } from '../state/context';
import { useAir } from '../state/use-air';
import { checkFolder } from './checks';

const DROPPED: Record<string, string> = {
  extras: '« extras » (position, défilement, rythme, silence, seconde langue)',
  show: '« show » (effacement, message, retard, glossaire, lignes retouchées, texte lu)',
};

function WrongAddress() {
  return (
    <div className="notice stack">
      <p>
        <b>Ouvert en file://, ce dock ne peut pas piloter les sous-titres.</b>
      </p>
      <CopyField
        label="Dans OBS (Docks › Docks Internet personnalisés), donnez cette adresse :"
        value={siblingInObs('dock.html')}
      />
      <p>Pour vMix :</p>
      <ol>
        <li>Lancez start-server.cmd.</li>
        <li>Copiez config.example.js sous le nom config.js, et activez-y la ligne « server ».</li>
        <li>Ajoutez overlay1.html comme entrée Web Browser.</li>
        <li>Réglez le style sur http://127.0.0.1:4580/dock.html.</li>
      </ol>
    </div>
  );
}

function NoOverlay() {
  const editor = useEditor();
  const { page, services } = editor;
  const { file, shown } = overlayAddress(page);
  const otherAnswers = useAir(editor, page === 1 ? 2 : 1).overlayOpen;
  const program = services.connection.server ? 'OBS ou vMix' : 'OBS';
  return (
    <div className="notice stack">
      <p>
        <b>Aucune source ne répond{otherAnswers && ` pour la page ${page}`}.</b>
      </p>
      <CopyField
        label={`Dans ${program}, ajoutez une source Navigateur avec ${file ? 'ce fichier local' : 'cette URL'} :`}
        value={shown}
        rows={2}
      />
    </div>
  );
}

function ReadOnly({ server }: { server: string }) {
  const { token } = useEditor().services.connection;
  return (
    <Notice cure={['Donner le jeton', () => goTo('connexion', 'token')]}>
      {token ? 'Le jeton de ce dock n’est plus le bon :' : 'Sans jeton ni autorisation,'} le serveur refuse
      les modifications. Ouvrez <a href={`${server}dock.html`}>le dock du serveur</a> par le lien qu’il
      affiche au démarrage, ou collez le jeton de ce lien.
    </Notice>
  );
}

/** What is wrong with the set-up, at the top of the dock. */
export function SetupNotices() {
  const editor = useEditor();
  const { services, page, status, saveFailure, loadFailure, dropped } = editor;
  const { api, server, token, chosen } = services.connection;
  const { overlayOpen } = useAir(editor, page);
  const notices = useValue(status)?.notices ?? [];
  const onFile = location.protocol === 'file:';
  const badFolder = chosen.texts && checkFolder(chosen.texts.value);
  return (
    <>
      {services.configBroken && (
        <Notice>
          config.js est ignoré : {services.configBroken}. Comparez-le à config.example.js, puis rechargez les
          pages.
        </Notice>
      )}
      {badFolder && (
        <Notice cure={['Voir ce dossier', () => goTo('connexion', 'texts')]}>
          Le dossier donné ne convient pas. {badFolder}
        </Notice>
      )}
      {server !== null && api === server && loadFailure && (
        <Notice>
          <b>Le serveur ne répond pas.</b> L’écran reste tel qu’il est. Relancez start-server.cmd, ou masquez
          la source dans OBS ou vMix.
        </Notice>
      )}
      {server !== null && api === server && (saveFailure?.forbidden || (onFile && !token)) && (
        <ReadOnly server={server} />
      )}
      {api === null && onFile ? <WrongAddress /> : overlayOpen === false && <NoOverlay />}
      {dropped.map((group) => (
        <Notice key={group}>
          Cette API ne conserve pas le champ {DROPPED[group]} : ces commandes restent sans effet.
        </Notice>
      ))}
      {notices.map((notice) => (
        <Notice key={notice}>{notice}</Notice>
      ))}
    </>
  );
}
