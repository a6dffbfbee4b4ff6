import { useEffect, useMemo, useState } from 'react';
import type { Services } from '../../shared/app/services';
import { createValue, deriveValue } from '../../shared/base/observable';
import { PAGES, type PageId, TEST_ROUTE } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { readVariant } from '../../shared/link/connection/variant';
import { answerRollCall } from '../../shared/link/reports/presence';
import { DEFAULTS, TEST_DEFAULTS } from '../../shared/settings/schema';
import type { Ruler } from '../../shared/show/pace/ruler';
import { createPicture } from '../../shared/show/picture/picture';
import { createReport } from '../../shared/show/picture/reporting';
import { selectSentencePair } from '../../shared/show/picture/sentence-pair';
import { maySendCaptions, sendOverlayCaptions } from './captions';
import { offScene } from './off-scene';
import { obeyRemoteEvents } from './remote';
import { Subtitles } from './Subtitles';
import { followDrawnSettings } from './settings/drawn-settings';

interface OverlayKind {
  page: PageId;
  /** Set for the test overlay, which shows the last two sentences. */
  sentences: boolean;
}

const OVERLAYS = new Map<string, OverlayKind>([
  [PAGES[1].overlayRoute, { page: 1, sentences: false }],
  [PAGES[2].overlayRoute, { page: 2, sentences: false }],
  [TEST_ROUTE, { page: 1, sentences: true }],
]);

export const findOverlayKind = (route: string) => OVERLAYS.get(route);

interface Props {
  services: Services;
  kind: OverlayKind;
  /** `false` where the overlay is only being looked at, so that no dock takes it for one that is on air. */
  reports?: boolean;
}

/** A whole page on air. */
export function Overlay({ services, kind, reports = true }: Props) {
  const { store, scripts, source, push, obs } = services;
  const [firstSource] = useState(source);
  const { page, sentences } = kind;
  const [variant] = useState(() => readVariant(location.href));
  const { server } = services.connection;

  const { settings, missingFont, lacksLook } = useMemo(
    () =>
      followDrawnSettings({
        store,
        scripts,
        server,
        page,
        variant,
        defaults: sentences ? TEST_DEFAULTS : DEFAULTS,
      }),
    [store, scripts, server, page, variant, sentences],
  );
  // The test overlay counts sentences, not rows, so it has no pace.
  const rulers = useMemo(() => (sentences ? undefined : createValue<Ruler[]>([])), [sentences]);
  const livePicture = useMemo(() => {
    const firstLoad = source === firstSource;
    return createPicture(settings, source, page, {
      firstLoad,
      rulers,
      select: sentences ? selectSentencePair : undefined,
    });
  }, [settings, source, firstSource, page, sentences, rulers]);
  const picture = useValue(livePicture);

  const sendsCaptions = !variant && maySendCaptions(services);
  const report = useMemo(() => {
    const captions = sendsCaptions
      ? sendOverlayCaptions({ settings, source, obs, storeId: store.id, page })
      : createValue(undefined);
    const facts = deriveValue([offScene, missingFont, lacksLook, captions], () => ({
      variant,
      offScene: offScene.get(),
      missingFont: missingFont.get(),
      lacksLook: lacksLook.get(),
      captions: captions.get(),
    }));
    return createReport(livePicture, source, page, facts);
  }, [livePicture, settings, source, obs, store, page, sendsCaptions, variant, missingFont, lacksLook]);
  useEffect(() => (reports ? answerRollCall(store.id, report) : undefined), [reports, store, report]);
  useEffect(() => (reports ? push?.report(report) : undefined), [reports, push, report]);
  useEffect(() => obeyRemoteEvents(services), [services]);
  useEffect(() => {
    document.documentElement.classList.add('on-air');
    return () => document.documentElement.classList.remove('on-air');
  }, []);

  return picture && <Subtitles picture={picture} page={page} sentences={sentences} rulers={rulers} />;
}
