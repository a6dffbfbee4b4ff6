import { useLocation } from 'wouter';
import { PAGES, TEST_ROUTE } from '../../shared/pages';
import './home.css';

const DESTINATIONS = [
  ['Sous-titres – Page 1', PAGES[1].overlayRoute],
  ['Sous-titres – Page 2', PAGES[2].overlayRoute],
  ['Réglages – Page 1', PAGES[1].editorRoute],
  ['Réglages – Page 2', PAGES[2].editorRoute],
  ['Sous-titres de test', TEST_ROUTE],
] as const;

export function Home() {
  const [, navigate] = useLocation();
  return (
    <main className="home">
      <h1>Bienvenue sur Surtitre, le service de sous-titres en direct</h1>
      <p>Les pages de sous-titres vont à l’antenne ; elles restent vides tant qu’aucun texte n’arrive.</p>
      <div className="home-buttons">
        {DESTINATIONS.map(([label, route]) => (
          <button key={route} type="button" onClick={() => navigate(route)}>
            {label}
          </button>
        ))}
      </div>
    </main>
  );
}
