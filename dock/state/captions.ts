// Whether a page's closed captions are going out, by what their sender says.

import type { PageId } from '../../shared/base/pages';
import type { CaptionState, Report } from '../../shared/link/reports/report';
import { canCaption } from '../../shared/outputs/captions/charset';
import type { Settings } from '../../shared/settings/schema';

export type Captions = Exclude<CaptionState, 'standby'> | 'unknown' | 'language' | 'otherPage' | 'noOverlay';

interface Facts {
  page: PageId;
  /** The stored settings of both pages. */
  settings: Record<PageId, Settings>;
  /** Set where the server is the sender. */
  served?: { state?: CaptionState };
  /** The reports of this page's overlays in this browser; `null` until they are known. */
  reports: Report[] | null;
  obsWanted: boolean;
}

/** Gives `null` if the page does not ask for captions. */
export function assessCaptions({ page, settings, served, reports, obsWanted }: Facts): Captions | null {
  if (!settings[page].show.captions) return null;
  if (page === 2 && settings[1].show.captions) return 'otherPage';
  if (!canCaption(settings[page].currentLang)) return 'language';
  const states = served ? [served.state] : (reports ?? []).map(({ captions }) => captions);
  for (const state of states) if (state && state !== 'standby') return state;
  if (served || !reports) return 'unknown';
  if (reports.length === 0) return 'noOverlay';
  return obsWanted ? 'unknown' : 'noLink';
}
