import { useEffect, useState } from 'react';
import type { PageId } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { localReports } from '../../shared/link/reports/presence';
import { type Air, airOf } from './air';
import { captionsOf } from './captions';
import type { Desk } from './desk';

/** The time, for a component that is drawn again on this beat; never, if that is `null`. */
export function useNow(everyMs: number | null): number {
  const [, setBeat] = useState(0);
  useEffect(() => {
    if (everyMs === null) return;
    const timer = setInterval(() => setBeat((beat) => beat + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return performance.now();
}

export function useAir({ services, drafts, mirrors, status, barrier, idleSources }: Desk, page: PageId): Air {
  const { api, server, obsWanted } = services.connection;
  const local = useValue(localReports(services.store.id));
  const said = useValue(status);
  const served = said?.reports;
  const states = { 1: useValue(drafts[1].state), 2: useValue(drafts[2].state) };
  const [byServer = [], byBrowser = []] = [served, local].map((all) =>
    all?.filter((report) => report.page === page),
  );
  const heard = [...byServer, ...byBrowser];
  // With a hosted API, an overlay may be in another program: its silence here proves nothing.
  const hearsAll = api === null ? local !== null : api === server && served !== undefined;
  return airOf({
    page,
    draft: states[page],
    reports: heard.length > 0 || hearsAll ? heard : null,
    own: useValue(mirrors[page].report),
    barrier: useValue(barrier),
    // An overlay may be heard both ways. With more overlays than OBS has sources, one is in another program.
    isIdle: Math.max(byServer.length, byBrowser.length) <= useValue(idleSources)[page],
    captions: captionsOf({
      page,
      settings: { 1: states[1].onAir, 2: states[2].onAir },
      served: api !== null && api === server ? { state: said?.captions } : undefined,
      reports: local && byBrowser,
      obsWanted,
    }),
    now: useNow(1000),
  });
}
