import { useLocation } from 'wouter';
import { PAGE_IDS, TEST_ROUTE } from '../../../shared/base/pages';
import { useValue } from '../../../shared/base/use-value';
import type { Connection } from '../../../shared/link/connection/resolve';
import { buildSiblingAddress, isUnusableFromFile } from '../../base/addresses';
import { BlockedHelp } from '../../connection/checklist/BlockedHelp';
import type { Desk } from '../../state/desk';
import { PageCard } from './PageCard';
import './home.css';

function describeSetup({ api, server }: Connection): string {
  if (api === null) return 'OBS seul : les réglages restent dans son navigateur.';
  return api === server ? `Serveur Surtitre : ${server}` : `API hébergée : ${api}`;
}

export function Home({ desk }: { desk: Desk }) {
  const [, navigate] = useLocation();
  const { connection, configProblem } = desk.services;
  const isBlocked = useValue(desk.barrier) === 'blocked';
  const dockAddress = isBlocked ? `${connection.server}dock.html` : buildSiblingAddress('dock.html');
  return (
    <main className="home">
      <header>
        <div className="home-screen" aria-hidden="true">
          <i />
          <i />
        </div>
        <div>
          <h1>Bienvenue sur Surtitre, le service de sous-titres en direct</h1>
          <p>{describeSetup(connection)}</p>
        </div>
      </header>
      {isBlocked && (
        <div className="notice stack" role="alert">
          <b>Ce dock ne peut rien enregistrer.</b>
          <BlockedHelp connection={connection} />
        </div>
      )}
      {configProblem && (
        <p className="notice">config.js est ignoré : {configProblem}. Comparez-le à config.example.js.</p>
      )}
      {isUnusableFromFile(connection) && (
        <p className="notice">
          Ouverte en file://, cette page ne lit ni ne pilote rien. Donnez à OBS l’adresse du dock, plus bas.
          Pour vMix, lancez start-server.cmd, puis ouvrez http://127.0.0.1:4580/.
        </p>
      )}
      <div className="cards">
        {PAGE_IDS.map((page) => (
          <PageCard key={page} desk={desk} page={page} />
        ))}
      </div>
      <section className="card home-more" aria-label="Dock et page de test">
        <dl>
          <dt>3. Dans OBS, ajoutez le dock : Docks › Docks Internet personnalisés</dt>
          <dd className="path">{dockAddress}</dd>
        </dl>
        <button type="button" onClick={() => navigate(TEST_ROUTE)}>
          Sous-titres de test
        </button>
      </section>
      <p className="hint">Rien ne s’affiche ? L’onglet Connexion des réglages dit ce qui bloque.</p>
    </main>
  );
}
