import { type ComponentType, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { useValue } from '../base/use-value';
import { connect, type Services } from './services';

function subscribeToHash(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** Drops the query and a trailing slash: `/substitle1/?a=b` is `/substitle1`. */
const trimRoute = (path: string) => path.replace(/\?.*/, '').replace(/(.)\/$/, '$1');

/**
 * Starts a page. Routes are hashes, which work under any path and from the disk. OBS can give a local
 * file no hash, so each page opens on the route of its own `data-route`.
 */
export function startPage(Routes: ComponentType<{ services: Services; ownRoute: string }>) {
  const root = document.getElementById('root');
  if (!root) throw new Error('The page has no #root');
  const ownRoute = root.dataset.route ?? '/';
  const pageServices = connect();

  function useRoute(): ReturnType<typeof useHashLocation> {
    const [path, navigate] = useHashLocation();
    // The router gives `/` both for no hash and for `#/`, so only the address tells them apart.
    const hasNoHash = useSyncExternalStore(subscribeToHash, () => location.hash === '');
    return [hasNoHash ? ownRoute : trimRoute(path), navigate];
  }
  useRoute.hrefs = (href: string) => `#${href}`;

  function Page() {
    const services = useValue(pageServices);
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
