// One language's way to the screen: the delay, the drafts that are held back, the edits, the covers,
// the silence and the clear.

import { sameJson } from '../../base/json';
import { lastOf } from '../../base/lists';
import type { PlacedEdit } from '../../lines/edit';
import { type Covers, NO_COVERS, type Output, type Reach } from '../../lines/gaps';
import { type Line, lastPlaceOf } from '../../lines/line';
import {
  knownLines,
  lastChange,
  type Point,
  presentLines,
  START,
  type Text,
  type WriterTraits,
} from '../../lines/text';
import type { LineEdit, Settings } from '../../settings/schema';
import type { Feed } from '../../sources/source';
import type { Passing } from '../drafts/drafts';
import { type Holding, held } from '../drafts/holding';
import { withoutLoops } from '../drafts/repeats';
import type { Corrector } from '../glossary/glossary';
import { withoutStarts } from '../glossary/unfinished';
import { createClearPlacer, endOfText } from '../take-back/clears';
import { afterClear, findCovered, withEdits } from '../take-back/cut';
import { createEditPlacer } from '../take-back/edits';
import { watchAwaited } from '../take-back/translations';
import { advanceCovers, findMissedGap, withGapInAll, withoutCovered } from '../timing/covers';
import { type Delay, delayed, newDelay, nextRelease, releasedLines } from '../timing/delay';
import { afterSilence, nextSilence, type Silence, withSilences } from '../timing/silence';
import { type Notes, notesFor } from './notes';

/** Through a hosted API, a clear or an edit takes up to 6 s to come. */
const RECENT = { everyMs: 700, forMs: 7000 };
/** A word is finished within a few writes. */
const LOOK_AHEAD = 12;

interface Options {
  feed: Feed;
  lang: string;
  /** Whose covers apply. */
  output: Output;
  /** Whether this is an overlay's first load, where text of unknown age is not delayed. */
  firstLoad?: boolean;
  /** Whether lines stay once they have left the files. */
  scrollback?: boolean;
  /** Whether what is found under a cover, with no notes, came before that. */
  isFoundOld?: boolean;
  onChange(): void;
}

/** What one language has for the screen, before the glossary. */
export interface Passage {
  lines: Passing[];
  /** Whose ids and places they are; absent while there is no text. */
  tracker?: string;
  /** All that has been written, delayed or not; absent while there is no text. */
  written?: Text;
  /** Grows at each clear and each silence; absent while there is no text. */
  cut?: number;
  /** The text just before `lines`, which is off the screen. */
  before: string;
  edits: PlacedEdit[];
  /** Whether the operator has removed, retyped or put back a line. */
  isEdited(line: Line): boolean;
  /** What is left on screen of lines that were there earlier. */
  remaining(lines: Line[]): Line[];
  /** How long until it changes by itself; infinite if it will not. */
  stableForMs: number;
}

/** Where the show stands in one language's text, for those who report on it. Times are the tracker's. */
export interface Progress {
  text: Text;
  edits: PlacedEdit[];
  /** What was written up to then has been let through. */
  horizon: number;
  cleared: Point;
  covers: Covers;
}

interface State {
  notes: Notes;
  delay: Delay;
  silence: Silence;
  holding?: Holding;
  /** What the text was in the last seconds. An anchor may be plainer there, before more rewording. */
  recent: { text: Text; at: number }[];
  placeEdits: ReturnType<typeof createEditPlacer>;
}

export type LanguageTrack = ReturnType<typeof createLanguageTrack>;

const NOTHING: Passage = {
  lines: [],
  before: '',
  edits: [],
  isEdited: () => false,
  remaining: () => [],
  stableForMs: Number.POSITIVE_INFINITY,
};

function textBefore(first: Line | undefined, all: Line[], gone: Line[]): string {
  const index = all.findIndex(({ id }) => id === first?.id);
  const whole = all[index];
  if (!first || !whole) return '';
  const previous = all[index - 1] ?? lastOf(gone);
  return `${previous?.text ?? ''} ${whole.text.slice(0, -first.text.length)}`.trim().slice(-200);
}

/** Where an anchor is looked for: in all that may still show, and in what that has just been. Newest first. */
function listViews({ recent, delay, holding }: State, text: Text): Line[][] {
  const earlier = [delay.text, ...[...delay.waiting, ...recent].map((each) => each.text)].reverse();
  return [
    ...[...new Set([text, ...earlier])].map(knownLines),
    presentLines(text),
    ...(holding ? [holding.kept] : []),
  ];
}

function withRecent(recent: State['recent'], text: Text, now: number): State['recent'] {
  const last = lastOf(recent);
  if (last && (last.text === text || now - last.at <= RECENT.everyMs)) return recent;
  return [...recent.filter(({ at }) => now - at < RECENT.forMs), { text, at: now }];
}

/** The lines that the delay, or the wait for a draft, is keeping back. A masked phrase may end there. */
function listHeldBack({ delay, holding }: State, text: Text, { extras, show }: Settings): Line[][] {
  const waiting = [delay.text, ...delay.waiting.slice(0, LOOK_AHEAD).map((each) => each.text), text];
  return [
    ...(holding && (extras.drafts ?? 'live') !== 'live' ? [holding.whole] : []),
    ...(show.delay ? waiting.map((each) => each.lines) : []),
  ];
}

/** How far a text has got, in the files or out of them. */
function findReach(before: Reach, text: Text, { text: { gone }, horizon }: Delay, released: Line[]): Reach {
  const all = [...gone.filter(({ changedAt }) => changedAt <= horizon), ...released];
  return { written: text.lastPlace, released: Math.max(before.released, lastPlaceOf(all)) };
}

export function createLanguageTrack(options: Options) {
  const { feed, lang, output, firstLoad, scrollback = false, isFoundOld = true, onChange } = options;
  let state: State | undefined;
  let clearPlacer: ReturnType<typeof createClearPlacer> | undefined;
  let awaitedBy: Record<'cleared' | 'resumed', ReturnType<typeof watchAwaited>> | undefined;

  function start(text: Text, { extras, show }: Settings): State {
    const silenceMs = (extras.clearAfter ?? 0) * 1000;
    const notes = notesFor(text, feed.recall(), silenceMs);
    const exempt = firstLoad && !state ? text.foundAt : undefined;
    const missed = findMissedGap(show.resumed, lang, text, notes.reached?.written ?? 0);
    return {
      notes: { ...notes, covers: withGapInAll(notes.covers, missed) },
      // A line that went on while no page was looking has not been silent.
      silence: { reached: START, fell: notes.silence },
      delay: newDelay(text, exempt ?? notes.horizon),
      recent: [],
      placeEdits: createEditPlacer(notes.edits),
    };
  }

  /** Takes the state up to this text and this moment, and says when it next changes by itself. */
  function advance(before: State, text: Text, settings: Settings, lineEdits: LineEdit[], pacedAt?: number) {
    const { extras, show } = settings;
    const now = performance.now() - text.offset;
    const delayMs = (show.delay ?? 0) * 1000;
    const views = () => listViews(before, text);
    const clears = clearPlacer?.update(before.notes.clears, show.cleared, text, views) ?? before.notes.clears;
    const isPlaced = !show.cleared || clears.ids.includes(show.cleared.id);
    const delay =
      isPlaced || !clearPlacer?.isReading() ? delayed(before.delay, text, delayMs, now) : before.delay;

    const mode = extras.drafts ?? 'live';
    const released = releasedLines(delay);
    const holds = mode !== 'live' || scrollback || pacedAt !== undefined;
    const holding = holds
      ? held(before.holding, released, mode, delay.text, delay.horizon, scrollback)
      : undefined;
    const offered: Passing[] = holding?.lines ?? released;
    const quiet = {
      ms: (extras.clearAfter ?? 0) * 1000 || Number.POSITIVE_INFINITY,
      shownAt: Math.max(holding?.shownAt ?? START.time, (pacedAt ?? START.time) - text.offset - delayMs),
    };
    const silence = withSilences(before.silence, offered, quiet, delay.horizon);

    const foundUpTo = isFoundOld ? lastPlaceOf(knownLines(text)) : 0;
    const { reached: last = { written: foundUpTo, released: foundUpTo } } = before.notes;
    const reached = { before: last, now: findReach(last, text, delay, released) };
    const moment = { settings, lang, text, now, released, horizon: delay.horizon, reached };
    const covers = advanceCovers(before.notes.covers, moment);
    const translations = [
      isPlaced ? awaitedBy?.cleared(show.cleared, clears.point.place, text, now) : undefined,
      awaitedBy?.resumed(show.resumed, last.written, text, now),
    ];

    const notes = {
      tracker: text.tracker,
      clears: isPlaced ? { ...clears, seen: endOfText(text) } : clears,
      edits: before.placeEdits(lineEdits, text, views),
      silence: silence.fell,
      reached: reached.now,
      covers: translations.reduce(withGapInAll, covers),
      horizon: Math.min(delay.horizon, Math.max(before.notes.horizon, lastChange(text.lines))),
    };
    const isUrgent =
      clears !== before.notes.clears ||
      notes.silence !== before.notes.silence ||
      !sameJson(notes.covers, before.notes.covers);
    if (!sameJson(notes, before.notes)) feed.remember(notes, { now: isUrgent });
    const changesAt = Math.min(
      nextRelease(delay),
      nextSilence(silence, quiet),
      holding?.until ?? Number.POSITIVE_INFINITY,
    );
    const next = { ...before, notes, delay, silence, holding, recent: withRecent(before.recent, text, now) };
    return { next, offered, changesAt: changesAt + delayMs };
  }

  return {
    feed,
    stop: feed.subscribe(onChange),

    progress(): Progress | null {
      const text = feed.get();
      const { edits = [], clears, covers = NO_COVERS } = state?.notes ?? {};
      return (
        text && { text, edits, covers, horizon: state?.delay.horizon ?? 0, cleared: clears?.point ?? START }
      );
    },

    /** A pace gives `pacedAt`, when it showed its last word, and gets the lines that have left too. */
    passage(settings: Settings, lineEdits: LineEdit[], corrector: Corrector, pacedAt?: number): Passage {
      const { extras, show } = settings;
      clearPlacer ??= createClearPlacer(feed, lang, show.cleared?.id, onChange);
      awaitedBy ??= {
        cleared: watchAwaited(lang, show.cleared?.id),
        resumed: watchAwaited(lang, show.resumed?.id),
      };
      const text = feed.get();
      if (!text?.tracker) return NOTHING;
      const before = state?.notes.tracker === text.tracker ? state : start(text, settings);
      const { next, offered, changesAt } = advance(before, text, settings, lineEdits, pacedAt);
      state = next;

      const { silence, delay, notes } = next;
      const writer: WriterTraits = text;
      const { edits, clears, covers } = notes;
      function remaining<T extends Line>(lines: T[]): T[] {
        const uncovered = withoutCovered(withEdits(lines, edits), covers[output], writer, lang);
        return afterClear(afterSilence(uncovered, silence), clears.point, writer);
      }
      const left = remaining(offered).filter(({ over }) => !over || scrollback || pacedAt !== undefined);
      const visible = (extras.drafts ?? 'live') === 'live' ? left : withoutLoops(left);
      const heldBack = corrector.isEmpty ? [] : listHeldBack(next, text, settings);
      const now = performance.now() - text.offset;
      const { lines, until } = withoutStarts(
        visible,
        heldBack.map((each) => withEdits(each, edits)),
        corrector,
        now,
      );
      return {
        lines,
        tracker: text.tracker,
        written: text,
        cut: clears.point.place + silence.fell.place,
        before: textBefore(visible[0], withEdits(offered, edits), withEdits(delay.text.gone, edits)),
        edits,
        isEdited: (line) => edits.some((edit) => findCovered(line, edit)),
        remaining,
        stableForMs: Math.min(changesAt, until) - now,
      };
    },
  };
}
