// One pair of files, or an OBS text source, followed with the one tracker that every page and the transcript go by.
import { join } from 'node:path';
import { sameJson } from '../../shared/base/json';
import { createValue, type Stop } from '../../shared/base/observable';
import { FILE_KINDS, type FileKind, PAGE_IDS, type PageId } from '../../shared/base/pages';
import type { PlacedEdit } from '../../shared/lines/edit';
import { firstPlaceOf, type Line } from '../../shared/lines/line';
import type { Tracker } from '../../shared/lines/state';
import { knownLines, type Point, START, type Text } from '../../shared/lines/text';
import { endOf, NEW_TRACKER, type Step } from '../../shared/lines/tracker';
import type { Reads } from '../../shared/link/connection/reads';
import type { ObsLink } from '../../shared/link/obs/link';
import type { Cleared, LineEdit } from '../../shared/settings/schema';
import { findCovers } from '../../shared/show/picture/notes';
import { createEditPlacer } from '../../shared/show/take-back/edits';
import { type FollowOptions, followText, type TextFollower } from '../../shared/sources/follow';
import { followObsSource } from '../../shared/sources/obs-source';
import { createProblemLog } from '../../shared/sources/problems';
import { createQueue } from '../base/queue';
import { placeMissedClear } from './clears';
import { diskFile } from './disk-file';
import { nameReader, type PageLanguage } from './languages';
import type { PairMemory } from './memories';
import { isSubtitleName } from './paths';
import { watchFile } from './watch';

/** With no history, a crash loses what was not saved. There is then little to save. */
const SAVE_MS = { withHistory: 1000, without: 100 };
const FRESH_MS = 60_000;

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
  /** Whether what the files hold at first is no part of the session: they are new to this server, or to the pages. */
  isFoundOld: boolean;
  /** Whether that goes even for what they have gained since they were last followed. */
  isNewlyNamed: boolean;
  readers(): PageLanguage[];
  clearOf(page: PageId): Cleared | undefined;
  /** A page's own edits to this text. It is asked at each change of the text. */
  editsOf(page: PageId): LineEdit[];
  onStep(step: PairStep): void;
  onEdits(page: PageId, trackerName: string, edits: PlacedEdit[]): void;
  store(memory: PairMemory): Promise<void>;
  /** Called as a page starts to follow the pair. What it returns is called as the last one leaves. */
  onUse(): Stop;
}

/** Where the old text of newly named files ends. Their last draft is tonight's, if it has just been written. */
function findOldEnd(tracker: Tracker, now: number): Point {
  const draft = tracker.drafts.at(-1);
  const isFresh = draft && now - draft.changedAt < FRESH_MS;
  return isFresh ? { place: firstPlaceOf(draft) - 1, time: tracker.time } : endOf(tracker);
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
  const notes = { ...kept?.notes };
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
      if (options.isNewlyNamed && (!latest || before.history === null)) {
        session = findOldEnd(step.tracker, time);
        return;
      }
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
      saveSoon();
    },
  };
  const follower: TextFollower = names.obsSource
    ? followObsSource(options.obs, names.obsSource, following)
    : followText({ ...following, files, cheapReads: true });
  const watches = FILE_KINDS.filter((kind) => files[kind]).map((kind) =>
    watchFile(join(folder, names[kind]), () => follower.poke(kind)),
  );

  /** Places both pages' edits, tells the transcript of those that have changed, and returns the other page's. */
  function noteEdits(page: PageId, found: Text): PlacedEdit[] {
    const own = options.editsOf(page);
    const ids = new Set(own.map(({ id }) => id));
    const others = options.editsOf(page === 1 ? 2 : 1).filter(({ id }) => !ids.has(id));
    const before = placedEdits[page];
    const views = () => [[...follower.memory().tracker.gone, ...found.lines]];
    placedEdits[page] = placeEdits[page]([...others, ...own], found, views);
    if (placedEdits[page] !== before) {
      const changed = placedEdits[page].filter((edit) => !before.includes(edit));
      options.onEdits(page, found.tracker, changed);
      void save();
    }
    const lineIds = new Set(others.length > 0 ? knownLines(found).map(({ id }) => id) : []);
    return placedEdits[page].filter(
      (edit) => lineIds.has(edit.line) && others.some(({ id }) => id === edit.id),
    );
  }

  function show(pages: readonly PageId[]) {
    if (!latest) return;
    const all = readers();
    for (const page of pages) {
      const recorded = all.some((reader) => reader.page === page);
      const served = { recorded, covers: findCovers(notes[page], latest), edits: noteEdits(page, latest) };
      const next = { ...latest, namesDrafts, clear: clears[page], served };
      if (!sameJson(next, text[page].get())) text[page].set(next);
    }
  }

  /** A page's notes outlast a change of its language. One that only a script has goes by its own. */
  const nameNotes = (reader: PageLanguage) =>
    readers().some((each) => sameJson(each, reader)) ? reader.page : nameReader(reader);

  /** Whether the files have ever held anything. */
  const hasText = () =>
    latest !== undefined && (latest.lastPlace > NEW_TRACKER.lastPlace || latest.lines.length > 0);

  function saveSoon() {
    timer ??= setTimeout(save, history?.length ? SAVE_MS.withHistory : SAVE_MS.without);
  }

  async function save() {
    clearTimeout(timer);
    timer = undefined;
    if (!hasText()) return;
    const memory = {
      memory: follower.memory(),
      clears: { ...clears },
      edits: { ...placedEdits },
      notes: { ...notes },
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
    isFoundOld: options.isFoundOld,
    /** Resolves once the saves that have begun are over. */
    flush: () => enqueue(async () => {}),

    recall: (reader: PageLanguage) => notes[nameNotes(reader)],
    remember(reader: PageLanguage, next: unknown, isUrgent = false) {
      notes[nameNotes(reader)] = next;
      if (!isUrgent) return saveSoon();
      void save();
      show([reader.page]);
    },

    /** To call when the edits have changed, or other pages or languages have come to read it. */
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
