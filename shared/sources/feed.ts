// A page's feed: the text, and what the browser's storage keeps of it across a reload.
import * as v from 'valibot';
import { createValue } from '../base/observable';
import type { PageId } from '../base/pages';
import { createSlot, pruneSlots } from '../base/slot';
import { type TrackerMemory, trackerMemorySchema } from '../lines/memory';
import type { Text } from '../lines/text';
import { type Feed, shortName } from './source';

const SAVE_MS = 500;
/** The storage is small, and the presets need it more. */
const KEPT = { lines: 40, gone: 8, feeds: 24 };

const storedSchema = v.object({
  savedAt: v.number(),
  memory: v.optional(trackerMemorySchema),
  notes: v.optional(v.unknown()),
});

export interface Reader {
  refresh(): Promise<void>;
  /** Both are absent where the tracker is the server's. */
  endDrafts?(place: number): void;
  memory?(): TrackerMemory | undefined;
  stop(): void;
}

function shortened({ tracker, ...memory }: TrackerMemory): TrackerMemory {
  const history = tracker.history?.slice(-KEPT.lines) ?? null;
  return { ...memory, tracker: { ...tracker, history, gone: tracker.gone.slice(-KEPT.gone) } };
}

interface Options {
  /** A variant's look has silences of its own, so it keeps its notes apart. */
  look?: string;
  /** The notes to start from, if none were saved. */
  firstNotes?: unknown;
}

/** `what` says what `start` reads. */
export function createFeed(
  page: PageId,
  what: string,
  start: (publish: (text: Text) => void, memory?: TrackerMemory) => Reader,
  { look, firstNotes }: Options = {},
): Feed {
  const source = shortName(what);
  const pageSlot = createSlot(`lines:${page}:${source}`, storedSchema);
  const slot = look ? createSlot(`lines:${page}:${source}:${shortName(look)}`, storedSchema) : pageSlot;
  let reader: Reader | undefined;
  let notes: unknown;
  let timer: ReturnType<typeof setTimeout> | undefined;

  // The notes name places of this tracker, and another page's may be saved here too: both go together.
  function save() {
    clearTimeout(timer);
    timer = undefined;
    const memory = reader?.memory?.();
    if (value.get()) slot.offer({ savedAt: Date.now(), memory: memory && shortened(memory), notes });
  }

  function saveSoon() {
    timer ??= setTimeout(save, SAVE_MS);
  }

  const value = createValue<Text | null>(null, (set) => {
    pruneSlots('lines:', KEPT.feeds);
    const stored = slot.peek() ?? pageSlot.peek();
    notes = stored?.notes ?? firstNotes;
    reader = start((text) => {
      set(text);
      if (reader?.memory?.()) saveSoon();
    }, stored?.memory);
    addEventListener('pagehide', save);
    return () => {
      save();
      removeEventListener('pagehide', save);
      reader?.stop();
      // The next reader must not start from text that may be hours old.
      set(null);
    };
  });

  return {
    source,
    get: value.get,
    subscribe: value.subscribe,
    refresh: async () => reader?.refresh(),
    endDrafts: (place) => reader?.endDrafts?.(place),
    recall: () => notes,
    remember(next, options) {
      notes = next;
      if (options?.now) save();
      else saveSoon();
    },
  };
}
