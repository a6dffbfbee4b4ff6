import { useEffect, useState } from 'react';
import type { PageId } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { type Air, assessAir } from './air';
import { assessCaptions } from './captions';
import type { Desk } from './desk';
import { useReports } from './use-reports';

/** Gives the time, and redraws the component every `everyMs` unless that is `null`. */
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
  const status = useValue(desk.status);
  const states = { 1: useValue(desk.pageSettings[1].state), 2: useValue(desk.pageSettings[2].state) };
  return assessAir({
    page,
    pageState: states[page],
    reports: all.filter((report) => report.page === page),
    hearsAll,
    ownReport: useValue(desk.mirrors[page].report),
    barrier: useValue(desk.barrier),
    captions: assessCaptions({
      page,
      settings: { 1: states[1].onAir, 2: states[2].onAir },
      served: api !== null && api === server ? { state: status?.captions } : undefined,
      reports: local?.filter((report) => report.page === page && !report.variant) ?? null,
      obsWanted,
    }),
    now: useNow(1000),
  });
}
