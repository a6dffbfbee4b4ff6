// A page's feed: the text, and what the browser's storage keeps of it across a reload.
import * as v from 'valibot';
import { createValue } from '../base/observable';
import type { PageId } from '../base/pages';
import { createSlot, pruneSlots } from '../base/slot';
import { type TrackerMemory, trackerMemorySchema } from '../lines/memory';
import type { Text } from '../lines/text';
import { type Feed, hashText } from './source';

const SAVE_MS = 500;
/** How much is saved. The storage is small, and the presets need it more. */
const KEPT = { lines: 40, gone: 8, feeds: 24 };

const storedSchema = v.object({
  savedAt: v.number(),
  memory: v.optional(trackerMemorySchema),
  notes: v.optional(v.unknown()),
});

/** What gives a feed its text: a tracker in this page, or the server's. */
export interface FeedFollower {
  refresh(): Promise<void>;
  /** `endDrafts` and `memory` have no effect where the tracker is the server's. */
  endDrafts?(place: number): void;
  memory?(): TrackerMemory | undefined;
  stop(): void;
}

function trimMemory({ tracker, ...memory }: TrackerMemory): TrackerMemory {
  const history = tracker.history?.slice(-KEPT.lines) ?? null;
  return { ...memory, tracker: { ...tracker, history, gone: tracker.gone.slice(-KEPT.gone) } };
}

interface Options {
  /** A variant's look has silences of its own, so it keeps its notes apart. */
  look?: string;
  /** The notes to start from, if none were saved. */
  firstNotes?: unknown;
}

/** `start` is called at the first subscriber, with the saved memory. `subject` names what it reads. */
export function createFeed(
  page: PageId,
  subject: string,
  start: (publish: (text: Text) => void, memory?: TrackerMemory) => FeedFollower,
  { look, firstNotes }: Options = {},
): Feed {
  const source = hashText(subject);
  const pageSlot = createSlot(`lines:${page}:${source}`, storedSchema);
  const slot = look ? createSlot(`lines:${page}:${source}:${hashText(look)}`, storedSchema) : pageSlot;
  let follower: FeedFollower | undefined;
  let notes: unknown;
  let saveTimer: ReturnType<typeof setTimeout> | undefined;

  // The notes name places of this tracker. They are saved in one write with its memory, since another open
  // page may save its own tracker in the same slot.
  function save() {
    clearTimeout(saveTimer);
    saveTimer = undefined;
    const memory = follower?.memory?.();
    if (value.get()) slot.tryWrite({ savedAt: Date.now(), memory: memory && trimMemory(memory), notes });
  }

  function saveSoon() {
    saveTimer ??= setTimeout(save, SAVE_MS);
  }

  const value = createValue<Text | null>(null, (set) => {
    pruneSlots('lines:', KEPT.feeds);
    const stored = slot.tryRead() ?? pageSlot.tryRead();
    notes = stored?.notes ?? firstNotes;
    follower = start((text) => {
      set(text);
      if (follower?.memory?.()) saveSoon();
    }, stored?.memory);
    addEventListener('pagehide', save);
    return () => {
      save();
      removeEventListener('pagehide', save);
      follower?.stop();
      // The next follower must not start from text that may be hours old.
      set(null);
    };
  });

  return {
    source,
    get: value.get,
    subscribe: value.subscribe,
    refresh: async () => follower?.refresh(),
    endDrafts: (place) => follower?.endDrafts?.(place),
    recall: () => notes,
    remember(next, options) {
      notes = next;
      if (options?.now) save();
      else saveSoon();
    },
  };
}
