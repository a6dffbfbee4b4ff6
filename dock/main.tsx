import { useLocation } from 'wouter';
import { Overlay, overlayAt } from '../overlay/view/Overlay';
import { PAGE_IDS, PAGES } from '../shared/pages';
import { startPage } from '../shared/router';
import type { Services } from '../shared/services';
import './dock.css';
import { Editor } from './editor/Editor';
import { ErrorScreen, ShowErrors } from './home/ErrorScreen';
import { Home } from './home/Home';
import { useDesk } from './state/desk';

function Dock({ services, route }: { services: Services; route: string }) {
  const desk = useDesk(services);
  const page = PAGE_IDS.find((id) => PAGES[id].editorRoute === route);
  const other =
    route === '/' ? <Home desk={desk} /> : <ErrorScreen help="Cette adresse ne correspond à aucune page." />;
  return (
    <div className="dock">
      <ShowErrors route={route}>{page ? <Editor desk={desk} page={page} /> : other}</ShowErrors>
    </div>
  );
}

startPage(function Routes({ services }) {
  const [route] = useLocation();
  const kind = overlayAt(route);
  return kind ? <Overlay services={services} kind={kind} /> : <Dock services={services} route={route} />;
});
