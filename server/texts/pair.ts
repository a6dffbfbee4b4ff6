// One pair of files, or an OBS text source, followed with the one tracker that every page and the transcript go by.
import { join } from 'node:path';
import { createValue, type Stop } from '../../shared/base/observable';
import { FILE_KINDS, type FileKind, PAGE_IDS, type PageId } from '../../shared/base/pages';
import type { Line } from '../../shared/lines/line';
import { type Point, START, type Text } from '../../shared/lines/text';
import { endOf, NEW_TRACKER, type Step } from '../../shared/lines/tracker';
import type { Reads } from '../../shared/link/connection/reads';
import type { ObsLink } from '../../shared/link/obs/link';
import type { Cleared, LineEdit } from '../../shared/settings/schema';
import type { PlacedEdit } from '../../shared/show/take-back/cut';
import { createEditPlacer } from '../../shared/show/take-back/edits';
import { type FollowOptions, followText, type TextFollower } from '../../shared/sources/follow';
import { followObsSource } from '../../shared/sources/obs-source';
import { createProblemLog } from '../../shared/sources/problems';
import { createQueue } from '../base/queue';
import { placeMissedClear } from './clears';
import { diskFile } from './disk-file';
import type { PageLanguage } from './languages';
import type { PairMemory } from './memories';
import { isSubtitleName } from './paths';
import { watchFile } from './watch';

/** With no history, a crash loses what was not saved. There is then little to save. */
const SAVE_MS = { withHistory: 1000, without: 100 };

/** A step of a pair's tracker, with what a transcript needs to know of it. */
export interface PairStep extends Step {
  trackerName: string;
  /** The history before this step: `null` if it had never been read. */
  before: { history: Line[] | null; size: number };
  historySize: number;
  /** On the first step after a restart, the tracker's time as it was last saved. */
  resumedFrom?: number;
  session?: Point;
  /** `Date.now()` less the tracker's clock. */
  calendarOffset: number;
}

interface Options {
  folder: string;
  names: Reads;
  obs: ObsLink;
  kept: PairMemory | undefined;
  readers(): PageLanguage[];
  clearOf(page: PageId): Cleared | undefined;
  /** A page's edits to this text. It is asked at each change of the text. */
  editsOf(page: PageId): LineEdit[];
  onStep(step: PairStep): void;
  onEdits(page: PageId, trackerName: string, edits: PlacedEdit[]): void;
  store(memory: PairMemory): Promise<void>;
  /** Called as a page starts to follow the pair. What it returns is called as the last one leaves. */
  onUse(): Stop;
}

export type Pair = ReturnType<typeof followPair>;

export function followPair(options: Options) {
  const { folder, names, kept, readers, clearOf, onStep, store, onUse } = options;
  const placeEdits = { 1: createEditPlacer(kept?.edits?.[1]), 2: createEditPlacer(kept?.edits?.[2]) };
  const placedEdits: Record<PageId, PlacedEdit[]> = { 1: [], 2: [], ...kept?.edits };
  const log = createProblemLog(names);
  const enqueue = createQueue();
  const access = (kind: FileKind) => (isSubtitleName(names[kind]) ? diskFile(folder, names[kind]) : null);
  const files = { current: access('current'), history: access('history') };
  const text = { 1: createValue<Text | null>(null, onUse), 2: createValue<Text | null>(null, onUse) };
  /** How far the text had got when it was last saved. */
  const saved = kept ? endOf(kept.memory.tracker) : START;
  const recall = (page: PageId): Text['clear'] => {
    const clear = kept?.clears[page];
    return clear && { ...clear, time: clear.time ?? saved.time };
  };
  const clears = { 1: recall(1), 2: recall(2) };
  let { session, historySize = 0 } = kept ?? {};
  let history = kept?.memory.tracker.history ?? null;
  let latest: Text | undefined;
  let namesDrafts = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const following: Omit<FollowOptions, 'files' | 'cheapReads'> = {
    memory: kept?.memory,
    writtenAt: () => Math.max(...FILE_KINDS.map((kind) => files[kind]?.writtenAt() ?? 0)) || undefined,
    onStep(step, reading) {
      const { name, time, savedAt } = follower.memory();
      const before = { history, size: historySize };
      history = step.tracker.history;
      if (reading.rows.length > 0 || history?.length === 0) historySize = reading.size;
      const resumedFrom = latest ? undefined : kept?.memory.tracker.time;
      onStep({
        ...step,
        trackerName: name,
        before,
        historySize,
        resumedFrom,
        session,
        calendarOffset: savedAt - time,
      });
    },
    publish(next) {
      if (!names.obsSource) log(next.files);
      for (const page of latest ? [] : PAGE_IDS) {
        const cleared = clearOf(page);
        if (!cleared || cleared.id === clears[page]?.id) continue;
        const languages = readers()
          .filter((reader) => reader.page === page)
          .map(({ lang }) => lang);
        clears[page] = { id: cleared.id, ...placeMissedClear(cleared, next, languages, saved) };
      }
      latest = next;
      show(PAGE_IDS);
      timer ??= setTimeout(save, history?.length ? SAVE_MS.withHistory : SAVE_MS.without);
    },
  };
  const follower: TextFollower = names.obsSource
    ? followObsSource(options.obs, names.obsSource, following)
    : followText({ ...following, files, cheapReads: true });
  const watches = FILE_KINDS.filter((kind) => files[kind]).map((kind) =>
    watchFile(join(folder, names[kind]), () => follower.poke(kind)),
  );

  function show(pages: readonly PageId[]) {
    if (!latest) return;
    const all = readers();
    for (const page of pages) {
      const served = { recorded: all.some((reader) => reader.page === page) };
      const next = { ...latest, namesDrafts, clear: clears[page], served };
      text[page].set(next);
      noteEdits(page);
    }
  }

  /** Tells the transcript of the edits that are new or have changed. */
  function noteEdits(page: PageId) {
    const shown = text[page].get();
    if (!shown) return;
    const before = placedEdits[page];
    const views = () => [[...follower.memory().tracker.gone, ...shown.lines]];
    placedEdits[page] = placeEdits[page](options.editsOf(page), shown, views);
    if (placedEdits[page] === before) return;
    options.onEdits(
      page,
      shown.tracker,
      placedEdits[page].filter((edit) => !before.includes(edit)),
    );
    void save();
  }

  /** Whether the files have ever held anything. */
  const hasText = () =>
    latest !== undefined && (latest.lastPlace > NEW_TRACKER.lastPlace || latest.lines.length > 0);

  async function save() {
    clearTimeout(timer);
    timer = undefined;
    if (!hasText()) return;
    const memory = {
      memory: follower.memory(),
      clears: { ...clears },
      edits: { ...placedEdits },
      session,
      historySize,
    };
    await enqueue(() => store(memory));
  }

  return {
    text,
    hasText,
    save,
    readers,
    noteEdits,
    /** To call when other pages or languages have come to read it. */
    showAgain: () => show(PAGE_IDS),
    refresh: follower.refresh,

    /** Runs a write of this server's own. */
    rewrite(write: () => Promise<void>, final: boolean) {
      namesDrafts ||= !final;
      return follower.rewrite(write);
    },

    /** The drafts as they stand, as a step in which they would be said. */
    state: () => ({ ...follower.memory(), lines: latest?.lines ?? [], session }),

    clear(page: PageId, id: string) {
      if (!latest) return;
      clears[page] = { id, ...endOf(follower.memory().tracker) };
      show([page]);
      void save();
    },

    startSession() {
      session = endOf(follower.memory().tracker);
      follower.endDrafts(session.place);
    },

    stop() {
      for (const stop of [follower.stop, ...watches]) stop();
      void save();
    },
  };
}
