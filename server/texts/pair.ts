// One pair of files, or an OBS text source, followed with the one tracker that every page and the transcript go by.
import { join } from 'node:path';
import { sameJson } from '../../shared/base/json';
import { createValue, type Stop } from '../../shared/base/observable';
import { FILE_KINDS, type FileKind, PAGE_IDS, type PageId } from '../../shared/base/pages';
import type { PlacedEdit } from '../../shared/lines/edit';
import { getFirstPlace, type Line } from '../../shared/lines/line';
import type { Tracker } from '../../shared/lines/state';
import { listKnownLines, type Point, START, type Text } from '../../shared/lines/text';
import { getTrackerEnd, NEW_TRACKER, type Step } from '../../shared/lines/tracker';
import type { TextInputs } from '../../shared/link/connection/text-inputs';
import type { ObsLink } from '../../shared/link/obs/link';
import type { Cleared, LineEdit } from '../../shared/settings/schema';
import { findCovers } from '../../shared/show/picture/notes';
import { createEditPlacer } from '../../shared/show/take-back/place-edits';
import { type FollowOptions, followText, type TextFollower } from '../../shared/sources/follow';
import { followObsSource } from '../../shared/sources/obs-source';
import { createProblemLog } from '../../shared/sources/problems';
import type { Reading } from '../../shared/text/files/reading';
import { createQueue } from '../base/queue';
import { placeMissedClear } from './clears';
import { createDiskFile } from './disk-file';
import { type PageLanguage, toPageLanguageKey } from './languages';
import type { PairMemory } from './memories';
import { isSubtitleName } from './paths';
import { watchFile } from './watch';

/** With no history, a crash loses what was not saved. There is then little to save. */
const SAVE_MS = { withHistory: 1000, without: 100 };
/** A draft that has changed within this time is still being spoken. */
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
  names: TextInputs;
  obs: ObsLink;
  /** What was saved when the pair was last followed. */
  kept: PairMemory | undefined;
  /** Whether what the files hold at first is no part of the session: they are new to this server, or to the pages. */
  isFoundOld: boolean;
  /** Whether a page's settings have just named these files. All that they hold is then old, whatever was saved. */
  isNewlyNamed: boolean;
  listPageLanguages(): PageLanguage[];
  getClear(page: PageId): Cleared | undefined;
  /** Lists a page's own edits to this text. It is called at each change of the text. */
  listEdits(page: PageId): LineEdit[];
  onStep(step: PairStep): void;
  onEdits(page: PageId, trackerName: string, edits: PlacedEdit[]): void;
  store(memory: PairMemory): Promise<void>;
  /** Called as a page starts to follow the pair. What it returns is called as the last one leaves. */
  onUse(): Stop;
}

/** Where the old text of newly named files ends. Their last draft is not old if it has just been written. */
function findOldEnd(tracker: Tracker, now: number): Point {
  const draft = tracker.drafts.at(-1);
  const isFresh = draft && now - draft.changedAt < FRESH_MS;
  return isFresh ? { place: getFirstPlace(draft) - 1, time: tracker.time } : getTrackerEnd(tracker);
}

/** A clear that was saved without its time gets that of the save. */
function recallClear(kept: PairMemory | undefined, page: PageId, savedEnd: Point): Text['clear'] {
  const clear = kept?.clears[page];
  return clear && { ...clear, time: clear.time ?? savedEnd.time };
}

export type Pair = ReturnType<typeof followPair>;

export function followPair(options: Options) {
  const { folder, names, kept, listPageLanguages, onUse } = options;
  const placeEdits = { 1: createEditPlacer(kept?.edits?.[1]), 2: createEditPlacer(kept?.edits?.[2]) };
  const placedEdits: Record<PageId, PlacedEdit[]> = { 1: [], 2: [], ...kept?.edits };
  const log = createProblemLog(names);
  const enqueue = createQueue();
  const openFile = (kind: FileKind) =>
    isSubtitleName(names[kind]) ? createDiskFile(folder, names[kind]) : null;
  const files = { current: openFile('current'), history: openFile('history') };
  const text = { 1: createValue<Text | null>(null, onUse), 2: createValue<Text | null>(null, onUse) };
  /** How far the text had got when it was last saved. */
  const savedEnd = kept ? getTrackerEnd(kept.memory.tracker) : START;
  const clears = { 1: recallClear(kept, 1, savedEnd), 2: recallClear(kept, 2, savedEnd) };
  const notes = { ...kept?.notes };
  let session = kept?.session;
  let history = kept?.memory.tracker.history ?? null;
  let historySize = kept?.historySize ?? 0;
  /** The follower's last text: `undefined` until the first read. */
  let latest: Text | undefined;
  let namesDrafts = false;
  let saveTimer: ReturnType<typeof setTimeout> | undefined;

  const followOptions: Omit<FollowOptions, 'files' | 'cheapReads'> = {
    memory: kept?.memory,
    writtenAt: () => Math.max(...FILE_KINDS.map((kind) => files[kind]?.writtenAt() ?? 0)) || undefined,
    onStep: passStepOn,
    publish(next) {
      if (!names.obsSource) log(next.files);
      if (!latest) placeMissedClears(next);
      latest = next;
      updateTexts(PAGE_IDS);
      saveSoon();
    },
  };
  const follower: TextFollower = names.obsSource
    ? followObsSource(options.obs, names.obsSource, followOptions)
    : followText({ ...followOptions, files, cheapReads: true });
  const stopWatches = FILE_KINDS.filter((kind) => files[kind]).map((kind) =>
    watchFile(join(folder, names[kind]), () => follower.poke(kind)),
  );

  /** Gives a step to the transcript, unless it is the first read of newly named files. */
  function passStepOn(step: Step, historyReading: Reading) {
    const { name, time, savedAt } = follower.memory();
    const before = { history, size: historySize };
    history = step.tracker.history;
    if (historyReading.rows.length > 0 || history?.length === 0) historySize = historyReading.size;
    const isFirstRead = !latest || before.history === null;
    if (options.isNewlyNamed && isFirstRead) {
      session = findOldEnd(step.tracker, time);
      return;
    }
    options.onStep({
      ...step,
      trackerName: name,
      before,
      historySize,
      resumedFrom: latest ? undefined : kept?.memory.tracker.time,
      session,
      calendarOffset: savedAt - time,
    });
  }

  function placeMissedClears(firstText: Text) {
    for (const page of PAGE_IDS) {
      const cleared = options.getClear(page);
      if (!cleared || cleared.id === clears[page]?.id) continue;
      const languages = listPageLanguages()
        .filter((each) => each.page === page)
        .map(({ lang }) => lang);
      clears[page] = { id: cleared.id, ...placeMissedClear(cleared, firstText, languages, savedEnd) };
    }
  }

  /** Places both pages' edits, tells the transcript of those that have changed, and returns the other page's. */
  function updateEdits(page: PageId, pairText: Text): PlacedEdit[] {
    const ownEdits = options.listEdits(page);
    const ownIds = new Set(ownEdits.map(({ id }) => id));
    const otherEdits = options.listEdits(page === 1 ? 2 : 1).filter(({ id }) => !ownIds.has(id));
    const previous = placedEdits[page];
    const listRecentStates = () => [[...follower.memory().tracker.gone, ...pairText.lines]];
    placedEdits[page] = placeEdits[page]([...otherEdits, ...ownEdits], pairText, listRecentStates);
    if (placedEdits[page] !== previous) {
      const changedEdits = placedEdits[page].filter((edit) => !previous.includes(edit));
      options.onEdits(page, pairText.tracker, changedEdits);
      void save();
    }
    if (otherEdits.length === 0) return [];
    const lineIds = new Set(listKnownLines(pairText).map(({ id }) => id));
    return placedEdits[page].filter(
      (edit) => lineIds.has(edit.line) && otherEdits.some(({ id }) => id === edit.id),
    );
  }

  /** Gives each of these pages the latest text, with its own clear, covers and edits. */
  function updateTexts(pages: readonly PageId[]) {
    if (!latest) return;
    const pageLanguages = listPageLanguages();
    for (const page of pages) {
      const recorded = pageLanguages.some((each) => each.page === page);
      const served = { recorded, covers: findCovers(notes[page], latest), edits: updateEdits(page, latest) };
      const next = { ...latest, namesDrafts, clear: clears[page], served };
      if (!sameJson(next, text[page].get())) text[page].set(next);
    }
  }

  /** Notes are filed by page, to outlast a change of its language. A language that only a script has is filed apart. */
  const toNotesKey = (owner: PageLanguage) =>
    listPageLanguages().some((each) => sameJson(each, owner)) ? owner.page : toPageLanguageKey(owner);

  /** Whether the files have ever held anything. */
  const hasText = () =>
    latest !== undefined && (latest.lastPlace > NEW_TRACKER.lastPlace || latest.lines.length > 0);

  function saveSoon() {
    saveTimer ??= setTimeout(save, history?.length ? SAVE_MS.withHistory : SAVE_MS.without);
  }

  async function save() {
    clearTimeout(saveTimer);
    saveTimer = undefined;
    if (!hasText()) return;
    const memory = {
      memory: follower.memory(),
      clears: { ...clears },
      edits: { ...placedEdits },
      notes: { ...notes },
      session,
      historySize,
    };
    await enqueue(() => options.store(memory));
  }

  return {
    text,
    hasText,
    save,
    listPageLanguages,
    isFoundOld: options.isFoundOld,
    /** Resolves once the saves that have begun are over. */
    flush: () => enqueue(async () => {}),

    recallNotes: (owner: PageLanguage) => notes[toNotesKey(owner)],
    rememberNotes(owner: PageLanguage, next: unknown, isUrgent = false) {
      notes[toNotesKey(owner)] = next;
      if (!isUrgent) return saveSoon();
      void save();
      updateTexts([owner.page]);
    },

    /** Call this when the edits have changed, or when other pages or languages have come to read the pair. */
    updateTexts: () => updateTexts(PAGE_IDS),
    refresh: follower.refresh,

    /** Runs a write of this server's own. */
    rewrite(write: () => Promise<void>, final: boolean) {
      namesDrafts ||= !final;
      return follower.rewrite(write);
    },

    /** The tracker and its lines as they stand, from which a transcript takes the open drafts. */
    getState: () => ({ ...follower.memory(), lines: latest?.lines ?? [], session }),

    clear(page: PageId, id: string) {
      if (!latest) return;
      clears[page] = { id, ...getTrackerEnd(follower.memory().tracker) };
      updateTexts([page]);
      void save();
    },

    startSession() {
      session = getTrackerEnd(follower.memory().tracker);
      follower.endDrafts(session.place);
    },

    stop() {
      for (const stop of [follower.stop, ...stopWatches]) stop();
      void save();
    },
  };
}
