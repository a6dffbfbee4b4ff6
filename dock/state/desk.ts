// All that the dock follows, for both pages at once: a change that waits to be saved outlives a switch.
import { useEffect, useMemo, useState } from 'react';
import * as v from 'valibot';
import { withFont } from '../../overlay/view/settings/font';
import type { Services } from '../../shared/app/services';
import { sameJson } from '../../shared/base/json';
import {
  createValue,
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
import { acrossClocks, type Report } from '../../shared/link/reports/report';
import { type Aired, language, type Settings } from '../../shared/settings/schema';
import type { Ruler } from '../../shared/show/pace/ruler';
import { createPicture, type Followed, type LivePicture } from '../../shared/show/picture/picture';
import { createReport } from '../../shared/show/picture/reporting';
import { withPlay } from '../../shared/show/script/play';
import type { TextSource } from '../../shared/sources/source';
import type { ScriptStore } from '../../shared/store/scripts/store';
import type { SettingsStore } from '../../shared/store/settings/store';
import { type Barrier, findBarrier } from './access';
import { showOf } from './change';
import { createDraft, type Draft, type DraftState } from './draft';
import { followObsOverlays, type ObsOverlay } from './obs-overlays';
import { markResumptions } from './resumption';
import { shareEdits } from './shared-edits';
import { startLanguage } from './start-language';
import { createHistory, type History } from './undo';

/** What a page's overlay should be showing, worked out by the same code from the same text. */
interface Mirror {
  picture: LivePicture;
  /** The prepared text that is stored, where its play has got to. */
  aired: Observable<Aired | undefined>;
  /** The font file that the dock could not load. */
  missingFont: Observable<string | undefined>;
  rulers: Value<Ruler[]>;
  /** What the preview draws of each line, by its language and its id. */
  drawn: Value<Record<string, string>>;
  report: Observable<Report | null>;
  /** A language that is not on air, and whose lines the operator wants to see too; or `''`. */
  alsoListed: Value<string>;
  /** The languages on air, then that one. */
  listed: Observable<Followed[]>;
}

export interface Desk {
  services: Services;
  drafts: Record<PageId, Draft>;
  mirrors: Record<PageId, Mirror>;
  /** What a Surtitre server says of itself; `null` while it says nothing, or where there is none. */
  status: Observable<StatusMessage | null>;
  /** What keeps this dock from writing to that server. */
  barrier: Observable<Barrier>;
  /** The linked OBS's sources that show a page. */
  obsOverlays: Observable<ObsOverlay[]>;
  history: History;
}

/** The look follows the operator's hand. What is said, and whether it shows, waits until it is stored. */
function mirrored({ settings, onAir, unsaved }: DraftState): Settings {
  const { currentLang, hideSubtitles, show } = onAir;
  return unsaved ? { ...settings, currentLang, hideSubtitles, show } : onAir;
}

/** A picture's languages only change while the picture runs. */
const languagesOf = (picture: LivePicture) =>
  createValue<Followed[]>([], (set) => {
    const stops = [picture.subscribe(() => {}), observe(picture.languages, set)];
    return () => stopAll(stops);
  });

function createMirror(
  draft: Draft,
  source: TextSource,
  scripts: ScriptStore,
  server: string | null,
  page: PageId,
): Mirror {
  const stored = createValue<Settings | null>(null, (set) =>
    observe(draft.state, (state) => {
      if (state.loaded && !sameJson(mirrored(state), stored.get())) set(mirrored(state));
    }),
  );
  const settings = withPlay(stored, scripts.script(page), scripts.now);
  const aired = mapValue(settings, (each) => each?.show.cue);
  const rulers = createValue<Ruler[]>([]);
  const { settings: inFont, missingFont } = withFont(settings, server);
  const picture = createPicture(inFont, source, page, { firstLoad: true, rulers });
  const slot = createSlot(`also-listed:${page}`, v.union([v.literal(''), language]));
  const alsoListed = createValue(slot.peek() ?? '');
  alsoListed.subscribe(() => slot.offer(alsoListed.get()));
  const inLanguage = (lang: string) =>
    mapValue(settings, (all) => all && { ...all, currentLang: lang, extras: {} });
  const offAir = switchValue(
    mapValue(alsoListed, (lang) =>
      lang ? languagesOf(createPicture(inLanguage(lang), source, page)) : undefined,
    ),
  );
  const listed = createValue<Followed[]>([], (set) => {
    function update() {
      const shown = picture.languages.get();
      const isNew = ({ progress }: Followed) =>
        shown.every((each) => each.progress?.text.tracker !== progress?.text.tracker);
      set([...shown, ...(offAir.get() ?? []).filter(isNew)]);
    }
    const stops = [offAir.subscribe(update), observe(picture.languages, update)];
    return () => stopAll(stops);
  });
  const drawn = createValue({});
  return {
    picture,
    missingFont,
    aired,
    rulers,
    drawn,
    alsoListed,
    listed,
    report: createReport(picture, source, page),
  };
}

function serverStatus(push: PushClient | undefined) {
  return createValue<StatusMessage | null>(null, (set) => {
    const nothing = () => {};
    const lost = () => {
      set(null);
      return nothing;
    };
    return (
      push?.status(lost, (status) => set({ ...status, reports: status.reports.map(acrossClocks) })) ?? nothing
    );
  });
}

function createDrafts(store: SettingsStore, sources: Observable<TextSource>) {
  const history = createHistory();
  const read = (page: PageId) => ({ page, settings: drafts[page].state.get().settings });

  function share(from: PageId, to: PageId) {
    const edits = drafts[to].state.get().loaded && shareEdits(sources.get(), read(from), read(to));
    if (edits) void drafts[to].edit({ show: { edits } }, { isFollowUp: true, keepsLanguage: true });
  }

  const draftOf = (page: PageId, other: PageId) =>
    createDraft(store, page, startLanguage(page, store.settings(page), sources), history, (patch) => {
      if (showOf(patch).edits) share(page, other);
      else if (showOf(patch).source) share(other, page);
    });
  const drafts: Record<PageId, Draft> = { 1: draftOf(1, 2), 2: draftOf(2, 1) };
  return { history, drafts };
}

export function useDesk(services: Services): Desk {
  const { store, scripts, source, push, obs } = services;
  const { server, api, token, obsWanted } = services.connection;
  const [sources] = useState(() => createValue(source));
  useEffect(() => sources.set(source), [sources, source]);
  const { drafts, history } = useMemo(() => createDrafts(store, sources), [store, sources]);
  const mirrors = useMemo(
    () => ({
      1: createMirror(drafts[1], source, scripts, server, 1),
      2: createMirror(drafts[2], source, scripts, server, 2),
    }),
    [drafts, source, scripts, server],
  );
  useEffect(() => {
    const stops = PAGE_IDS.map((page) =>
      markResumptions({
        picture: mirrors[page].picture,
        source,
        page,
        save: (resumed) => void drafts[page].edit({ show: { resumed } }, { isFollowUp: true }),
      }),
    );
    return () => stopAll(stops);
  }, [mirrors, drafts, source]);
  const status = useMemo(() => serverStatus(push), [push]);
  const barrier = useMemo(
    () => findBarrier(api === server ? server : null, token, status),
    [api, server, token, status],
  );
  const obsOverlays = useMemo(
    () => followObsOverlays(obsWanted ? obs : null, server),
    [obsWanted, obs, server],
  );
  return { services, drafts, mirrors, status, barrier, obsOverlays, history };
}
