import { useLocation } from 'wouter';
import { Overlay, overlayAt } from '../overlay/view/Overlay';
import { PAGE_IDS, PAGES } from '../shared/pages';
import { startPage } from '../shared/router';
import './dock.css';
import { Editor } from './editor/Editor';
import { ErrorScreen, ShowErrors } from './home/ErrorScreen';
import { Home } from './home/Home';

startPage(function Routes({ services }) {
  const [route] = useLocation();
  const kind = overlayAt(route);
  if (kind) return <Overlay services={services} kind={kind} />;
  const page = PAGE_IDS.find((id) => PAGES[id].editorRoute === route);
  const other = route === '/' ? <Home /> : <ErrorScreen help="Cette adresse ne correspond à aucune page." />;
  return (
    <div className="dock">
      <ShowErrors route={route}>{page ? <Editor services={services} page={page} /> : other}</ShowErrors>
    </div>
  );
});
