import { type ComponentType, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { useValue } from '../base/use-value';
import { connect, type Services } from './services';

function onHashChange(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/**
 * Starts a page. Routes are hashes, which work under any path and from the disk. OBS can give a local
 * file no hash, so each page opens on the route of its own `data-route`.
 */
export function startPage(Routes: ComponentType<{ services: Services; ownRoute: string }>) {
  const root = document.getElementById('root');
  if (!root) throw new Error('The page has no #root');
  const ownRoute = root.dataset.route ?? '/';
  const connected = connect();

  function useRoute(): ReturnType<typeof useHashLocation> {
    const [path, navigate] = useHashLocation();
    // To the router, no hash and `#/` are the same.
    const isBare = useSyncExternalStore(onHashChange, () => location.hash === '');
    return [isBare ? ownRoute : path.replace(/\?.*/, '').replace(/(.)\/$/, '$1'), navigate];
  }
  useRoute.hrefs = (href: string) => `#${href}`;

  function Page() {
    const services = useValue(connected);
    return (
      services && (
        <Router hook={useRoute}>
          <Routes services={services} ownRoute={ownRoute} />
        </Router>
      )
    );
  }

  createRoot(root).render(<Page />);
}
