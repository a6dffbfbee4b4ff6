import { useEffect } from 'react';
import { useLocation } from 'wouter';
import { startPage } from '../shared/app/router';
import { PAGE_IDS, PAGES } from '../shared/base/pages';
import { findOverlayKind, Overlay } from './view/Overlay';

const DOCK_ROUTES: string[] = ['/', ...PAGE_IDS.map((page) => PAGES[page].editorRoute)];

/** An overlay file holds no editor code, so it sends the dock's routes to `index.html`. */
function RedirectToDock({ route }: { route: string }) {
  useEffect(() => location.replace(`index.html${location.search}#${route}`), [route]);
  return null;
}

startPage(function Routes({ services, ownRoute }) {
  const [route] = useLocation();
  if (DOCK_ROUTES.includes(route)) return <RedirectToDock route={route} />;
  // This file is on air: a mistyped route gets its own subtitles, not an error screen.
  const kind = findOverlayKind(route) ?? findOverlayKind(ownRoute);
  return kind && <Overlay services={services} kind={kind} />;
});
