import { useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { findOverlayKind, Overlay } from '../../overlay/view/Overlay';
import { startPage } from '../../shared/app/router';
import type { Services } from '../../shared/app/services';
import { PAGE_IDS, PAGES } from '../../shared/base/pages';
import './dock.css';
import { useDesk } from '../state/desk';
import { Editor } from './editor/Editor';
import { ErrorBoundary, ErrorScreen } from './home/ErrorScreen';
import { Home } from './home/Home';

const findEditorPage = (route: string) => PAGE_IDS.find((id) => PAGES[id].editorRoute === route);

function Dock({ services, route }: { services: Services; route: string }) {
  const desk = useDesk(services);
  const page = findEditorPage(route);
  const fallback =
    route === '/' ? <Home desk={desk} /> : <ErrorScreen help="Cette adresse ne correspond à aucune page." />;
  return (
    <div className="dock">
      <ErrorBoundary route={route}>{page ? <Editor desk={desk} page={page} /> : fallback}</ErrorBoundary>
    </div>
  );
}

startPage(function Routes({ services }) {
  const [route] = useLocation();
  const kind = findOverlayKind(route);
  // A page that has shown an editor is a dock, not a source. An overlay opened in it sends no reports, and
  // needs a link back, since an OBS dock has no back button.
  const isDock = useRef(false);
  if (findEditorPage(route)) isDock.current = true;
  if (!kind) return <Dock services={services} route={route} />;
  return (
    <>
      <Overlay services={services} kind={kind} reports={!isDock.current} />
      {isDock.current && (
        <Link className="way-back" href="/">
          Retour à l’accueil
        </Link>
      )}
    </>
  );
});
