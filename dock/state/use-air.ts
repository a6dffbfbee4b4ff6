import { useEffect, useState } from 'react';
import type { PageId } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { type Air, airOf } from './air';
import { captionsOf } from './captions';
import type { Desk } from './desk';
import { useReports } from './use-reports';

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

export function useAir(desk: Desk, page: PageId): Air {
  const { api, server, obsWanted } = desk.services.connection;
  const { local, all, hearsAll } = useReports(desk);
  const said = useValue(desk.status);
  const states = { 1: useValue(desk.drafts[1].state), 2: useValue(desk.drafts[2].state) };
  const heard = all.filter((report) => report.page === page);
  return airOf({
    page,
    draft: states[page],
    reports: heard,
    hearsAll,
    own: useValue(desk.mirrors[page].report),
    barrier: useValue(desk.barrier),
    captions: captionsOf({
      page,
      settings: { 1: states[1].onAir, 2: states[2].onAir },
      served: api !== null && api === server ? { state: said?.captions } : undefined,
      reports: local?.filter((report) => report.page === page && !report.variant) ?? null,
      obsWanted,
    }),
    now: useNow(1000),
  });
}
