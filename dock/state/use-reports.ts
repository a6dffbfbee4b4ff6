import type { PageId } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { nameVariant, type Variant } from '../../shared/link/connection/variant';
import { localReports } from '../../shared/link/reports/presence';
import type { Report } from '../../shared/link/reports/report';
import type { Desk } from './desk';
import type { ObsOverlay } from './obs-overlays';

type Picture = { page: PageId; variant?: Variant };

/** Sets `offScene` on an overlay's report if the linked OBS has none of its sources in the programme. */
export function markOffScene(reports: Report[], sources: ObsOverlay[]): Report[] {
  return reports.map((report) => {
    const isSamePicture = ({ page, variant }: Picture) =>
      nameVariant(page, variant) === nameVariant(report.page, report.variant);
    const ownSources = sources.filter(isSamePicture);
    // With more overlays than OBS has sources, one is in another application, and may be on air there.
    const areAllInObs = ownSources.length >= reports.filter(isSamePicture).length;
    const isOffScene = areAllInObs && !ownSources.some((source) => source.isInProgramme);
    return isOffScene ? { ...report, offScene: true } : report;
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
    /** Whether every open overlay is heard. With a hosted API, one in another application is not. */
    hearsAll: api === null ? local !== null : api === server && served !== undefined,
  };
}
