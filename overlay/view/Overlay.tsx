import { useEffect, useMemo, useState } from 'react';
import type { Services } from '../../shared/app/services';
import { createValue } from '../../shared/base/observable';
import { PAGES, type PageId, TEST_ROUTE } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { answerRollCall } from '../../shared/link/reports/presence';
import { DEFAULTS, TEST_DEFAULTS } from '../../shared/settings/schema';
import type { Ruler } from '../../shared/show/pace/ruler';
import { createPicture } from '../../shared/show/picture/picture';
import { createReport } from '../../shared/show/picture/reporting';
import { sentencePair } from '../../shared/show/picture/sentence-pair';
import { withPlay } from '../../shared/show/script/play';
import { airSettings } from './air-settings';
import { maySendCaptions, overlayCaptions } from './captions';
import { offScene } from './off-scene';
import { obeyEvents } from './remote';
import { Subtitles } from './Subtitles';

interface OverlayKind {
  page: PageId;
  sentences: boolean;
}

const OVERLAYS = new Map<string, OverlayKind>([
  [PAGES[1].overlayRoute, { page: 1, sentences: false }],
  [PAGES[2].overlayRoute, { page: 2, sentences: false }],
  [TEST_ROUTE, { page: 1, sentences: true }],
]);

export const overlayAt = (route: string) => OVERLAYS.get(route);

interface Props {
  services: Services;
  kind: OverlayKind;
  /** `false` where it is only being looked at, and must not pass for a source. */
  reports?: boolean;
}

/** A whole page on air. */
export function Overlay({ services, kind, reports = true }: Props) {
  const { store, scripts, source, push, obs } = services;
  const [firstSource] = useState(source);
  const { page, sentences } = kind;

  const settings = useMemo(
    () =>
      withPlay(
        airSettings(store, page, sentences ? TEST_DEFAULTS : DEFAULTS),
        scripts.script(page),
        scripts.now,
      ),
    [store, scripts, page, sentences],
  );
  // The test overlay counts sentences, not rows, so it has no pace.
  const rulers = useMemo(() => (sentences ? undefined : createValue<Ruler[]>([])), [sentences]);
  const value = useMemo(() => {
    const firstLoad = source === firstSource;
    return createPicture(settings, source, page, {
      firstLoad,
      rulers,
      select: sentences ? sentencePair : undefined,
    });
  }, [settings, source, firstSource, page, sentences, rulers]);
  const picture = useValue(value);

  const sends = maySendCaptions(services);
  const report = useMemo(() => {
    const captions = sends ? overlayCaptions({ settings, source, obs, storeId: store.id, page }) : undefined;
    return createReport(value, source, page, offScene, captions);
  }, [value, settings, source, obs, store, page, sends]);
  useEffect(() => (reports ? answerRollCall(store.id, report) : undefined), [reports, store, report]);
  useEffect(() => (reports ? push?.report(report) : undefined), [reports, push, report]);
  useEffect(() => obeyEvents(services), [services]);
  useEffect(() => {
    document.documentElement.classList.add('on-air');
    return () => document.documentElement.classList.remove('on-air');
  }, []);

  return picture && <Subtitles picture={picture} page={page} sentences={sentences} rulers={rulers} />;
}
