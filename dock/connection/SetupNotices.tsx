import { PAGE_IDS } from '../../shared/pages';
import { overlayAnswers } from '../../shared/presence';
import { useValue } from '../../shared/use-value';
import { overlayAddress, siblingInObs } from '../addresses';
import { CopyField } from '../controls/CopyField';
import { useEditor } from '../state/context';
import { useAirStatus } from './use-air-status';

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
  const { page, services } = useEditor();
  const { file, shown } = overlayAddress(page);
  const other = PAGE_IDS.find((id) => id !== page) ?? page;
  const otherAnswers = useValue(overlayAnswers(other, services.store.id));
  return (
    <div className="notice stack">
      <p>
        <b>Aucune source ne répond{otherAnswers && ` pour la page ${page}`}.</b>
      </p>
      <CopyField
        label={`Dans OBS, ajoutez une source Navigateur avec ${file ? 'ce fichier local' : 'cette URL'} :`}
        value={shown}
        rows={2}
      />
    </div>
  );
}

/** What is wrong with the set-up, at the top of the dock. */
export function SetupNotices() {
  const { services, saveFailure } = useEditor();
  const { api, server } = services.connection;
  const { overlayOpen, notices } = useAirStatus();
  const onFile = location.protocol === 'file:';
  const readOnly =
    server !== null && api === server && (saveFailure?.forbidden || (onFile && !services.connection.token));
  return (
    <>
      {services.configBroken && (
        <p className="notice">
          config.js est ignoré : il contient une erreur. Comparez-le à config.example.js.
        </p>
      )}
      {api === null && (onFile ? <WrongAddress /> : overlayOpen === false && <NoOverlay />)}
      {readOnly && (
        <p className="notice">
          Sans jeton ni autorisation, le serveur refuse les modifications de ce dock. Ouvrez{' '}
          <a href={`${server}dock.html`}>le dock du serveur</a> par le lien qu’il affiche au démarrage, ou
          donnez son jeton dans le panneau de connexion.
        </p>
      )}
      {notices.map((notice) => (
        <p className="notice" key={notice}>
          {notice}
        </p>
      ))}
    </>
  );
}
