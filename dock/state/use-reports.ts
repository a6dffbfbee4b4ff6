import type { PageId } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { nameVariant, type Variant } from '../../shared/link/connection/variant';
import { localReports } from '../../shared/link/reports/presence';
import type { Report } from '../../shared/link/reports/report';
import type { Desk } from './desk';
import type { ObsOverlay } from './obs-overlays';

type Picture = { page: PageId; variant?: Variant };

/** Marks those whose sources the linked OBS has all of, and none in its programme. */
export function markOffScene(reports: Report[], sources: ObsOverlay[]): Report[] {
  return reports.map((report) => {
    const isSame = ({ page, variant }: Picture) =>
      nameVariant(page, variant) === nameVariant(report.page, report.variant);
    const own = sources.filter(isSame);
    // With more overlays than OBS has sources, one is in another program.
    const isIdle = own.length >= reports.filter(isSame).length && !own.some((each) => each.isInProgramme);
    return isIdle ? { ...report, offScene: true } : report;
  });
}

/** What the overlays of both pages say, through the server or within this browser. One may be heard both ways. */
export function useReports({ services, status, obsOverlays }: Desk) {
  const { api, server } = services.connection;
  const local = useValue(localReports(services.store.id));
  const served = useValue(status)?.reports;
  const sources = useValue(obsOverlays);
  return {
    local,
    all: [served, local].flatMap((reports) => markOffScene(reports ?? [], sources)),
    /** With a hosted API, an overlay may be in another program: its silence here proves nothing. */
    hearsAll: api === null ? local !== null : api === server && served !== undefined,
  };
}
