// The desk is all that the dock follows. It holds both pages at once, so an unsaved change survives a switch
// to the other page.
import { useEffect, useMemo, useState } from 'react';
import * as v from 'valibot';
import { followFontSettings } from '../../overlay/view/settings/font';
import type { Services } from '../../shared/app/services';
import { sameJson } from '../../shared/base/json';
import {
  createValue,
  deriveValue,
  mapValue,
  type Observable,
  observe,
  stopAll,
  switchValue,
  type Value,
} from '../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import { createSlot } from '../../shared/base/slot';
import type { PushClient } from '../../shared/link/push/client';
import type { StatusMessage } from '../../shared/link/push/protocol';
import { type Report, swapTimeAndAge } from '../../shared/link/reports/report';
import { type CueOnAir, language, type Settings } from '../../shared/settings/schema';
import type { Ruler } from '../../shared/show/pace/ruler';
import { createPicture, type FollowedLanguage, type LivePicture } from '../../shared/show/picture/picture';
import { createReport } from '../../shared/show/picture/reporting';
import { followPlay } from '../../shared/show/script/play';
import type { TextSource } from '../../shared/sources/source';
import type { ScriptStore } from '../../shared/store/scripts/store';
import type { SettingsStore } from '../../shared/store/settings/store';
import { type Barrier, followBarrier } from './access';
import { getShow } from './change';
import { followObsOverlays, type ObsOverlay } from './obs-overlays';
import { createPageSettings, type PageSettings, type PageState } from './page-settings';
import { saveResumptions } from './resumption';
import { shareEdits } from './shared-edits';
import { chooseStartLanguage } from './start-language';
import { createHistory, type History } from './undo';

/** What a page's overlay should be showing, worked out by the same code from the same text. */
interface Mirror {
  picture: LivePicture;
  /** The cue that is on air. During a play, it is the one that is due. */
  airedCue: Observable<CueOnAir | undefined>;
  /** The font file that the dock could not load. */
  missingFont: Observable<string | undefined>;
  /** The preview sets these, so that a pace can measure its rows. */
  rulers: Value<Ruler[]>;
  /** The text that the preview draws of each line, under the key `lang:id`. */
  drawnLines: Value<Record<string, string>>;
  report: Observable<Report | null>;
  /** A language that is not on air, but that the operator wants in the list of lines; or `''`. */
  alsoListed: Value<string>;
  /** The languages on air, then `alsoListed`. */
  listedLanguages: Observable<FollowedLanguage[]>;
}

export interface Desk {
  services: Services;
  pageSettings: Record<PageId, PageSettings>;
  mirrors: Record<PageId, Mirror>;
  /** What a Surtitre server says of itself; `null` while it says nothing, or where there is none. */
  status: Observable<StatusMessage | null>;
  /** What keeps this dock from writing to that server. */
  barrier: Observable<Barrier>;
  /** The linked OBS's sources that show a page. */
  obsOverlays: Observable<ObsOverlay[]>;
  history: History;
}

/** The look follows the operator's changes at once. The language, the visibility and `show` wait until stored. */
function pickMirrorSettings({ settings, onAir, unsaved }: PageState): Settings {
  const { currentLang, hideSubtitles, show } = onAir;
  return unsaved ? { ...settings, currentLang, hideSubtitles, show } : onAir;
}

function followMirrorSettings(pageState: Observable<PageState>): Observable<Settings | null> {
  const settings = createValue<Settings | null>(null, (set) =>
    observe(pageState, (state) => {
      const next = pickMirrorSettings(state);
      if (state.loaded && !sameJson(next, settings.get())) set(next);
    }),
  );
  return settings;
}

/** This subscribes to the picture too, since its languages only change while it runs. */
const followLanguages = (picture: LivePicture) =>
  createValue<FollowedLanguage[]>([], (set) => {
    const stops = [picture.subscribe(() => {}), observe(picture.languages, set)];
    return () => stopAll(stops);
  });

/** The operator's choice of an extra language is remembered in this browser. */
function createAlsoListed(page: PageId): Value<string> {
  const slot = createSlot(`also-listed:${page}`, v.union([v.literal(''), language]));
  const alsoListed = createValue(slot.tryRead() ?? '');
  alsoListed.subscribe(() => slot.tryWrite(alsoListed.get()));
  return alsoListed;
}

/** An off-air language that reads the same text as one on air is left out. */
function joinLanguages(onAir: FollowedLanguage[], offAir: FollowedLanguage[] = []): FollowedLanguage[] {
  const hasOwnText = ({ progress }: FollowedLanguage) =>
    onAir.every((each) => each.progress?.text.tracker !== progress?.text.tracker);
  return [...onAir, ...offAir.filter(hasOwnText)];
}

function createMirror(
  pageState: Observable<PageState>,
  source: TextSource,
  scripts: ScriptStore,
  server: string | null,
  page: PageId,
): Mirror {
  const settings = followPlay(followMirrorSettings(pageState), scripts.script(page), scripts.now);
  const airedCue = mapValue(settings, (each) => each?.show.cue);
  const rulers = createValue<Ruler[]>([]);
  const { settings: settingsWithFont, missingFont } = followFontSettings(settings, server);
  const picture = createPicture(settingsWithFont, source, page, { firstLoad: true, rulers });

  function followOffAir(lang: string) {
    const inLanguage = mapValue(settings, (all) => all && { ...all, currentLang: lang, extras: {} });
    return followLanguages(createPicture(inLanguage, source, page));
  }
  const alsoListed = createAlsoListed(page);
  const offAir = switchValue(mapValue(alsoListed, (lang) => (lang ? followOffAir(lang) : undefined)));

  return {
    picture,
    missingFont,
    airedCue,
    rulers,
    drawnLines: createValue({}),
    alsoListed,
    listedLanguages: deriveValue([offAir, picture.languages], () =>
      joinLanguages(picture.languages.get(), offAir.get()),
    ),
    report: createReport(picture, source, page),
  };
}

function followServerStatus(push: PushClient | undefined) {
  return createValue<StatusMessage | null>(null, (set) => {
    if (!push) return () => {};
    // Nothing is polled while the socket is down, so there is nothing to stop.
    function onSocketDown() {
      set(null);
      return () => {};
    }
    return push.status(onSocketDown, (status) =>
      set({ ...status, reports: status.reports.map(swapTimeAndAge) }),
    );
  });
}

function createBothPages(store: SettingsStore, sources: Observable<TextSource>) {
  const history = createHistory();
  const readPage = (page: PageId) => ({ page, settings: pages[page].state.get().settings });

  function copyEdits(from: PageId, to: PageId) {
    if (!pages[to].state.get().loaded) return;
    const edits = shareEdits(sources.get(), readPage(from), readPage(to));
    if (edits) void pages[to].edit({ show: { edits } }, { isFollowUp: true, keepsLanguage: true });
  }

  function createPage(page: PageId, otherPage: PageId) {
    const startLanguage = chooseStartLanguage(page, store.settings(page), sources);
    return createPageSettings(store, page, startLanguage, history, (patch) => {
      if (getShow(patch).edits) copyEdits(page, otherPage);
      // A page that turns to another text takes the edits already made to it.
      else if (getShow(patch).source) copyEdits(otherPage, page);
    });
  }
  const pages: Record<PageId, PageSettings> = { 1: createPage(1, 2), 2: createPage(2, 1) };
  return { history, pages };
}

export function useDesk(services: Services): Desk {
  const { store, scripts, source, push, obs } = services;
  const { server, api, token, obsWanted } = services.connection;
  // The pages get the source as an observable, so that a new source does not lose their unsaved changes.
  const [sources] = useState(() => createValue(source));
  useEffect(() => sources.set(source), [sources, source]);
  const { pages, history } = useMemo(() => createBothPages(store, sources), [store, sources]);
  const mirrors = useMemo(
    () => ({
      1: createMirror(pages[1].state, source, scripts, server, 1),
      2: createMirror(pages[2].state, source, scripts, server, 2),
    }),
    [pages, source, scripts, server],
  );
  useEffect(() => {
    const stops = PAGE_IDS.map((page) =>
      saveResumptions({
        picture: mirrors[page].picture,
        source,
        page,
        save: (resumed) => void pages[page].edit({ show: { resumed } }, { isFollowUp: true }),
      }),
    );
    return () => stopAll(stops);
  }, [mirrors, pages, source]);
  const status = useMemo(() => followServerStatus(push), [push]);
  const barrier = useMemo(
    () => followBarrier(api === server ? server : null, token, status),
    [api, server, token, status],
  );
  const obsOverlays = useMemo(
    () => followObsOverlays(obsWanted ? obs : null, server),
    [obsWanted, obs, server],
  );
  return { services, pageSettings: pages, mirrors, status, barrier, obsOverlays, history };
}
