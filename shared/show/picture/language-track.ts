// A track runs one language's text through the show's stages: the delay, the drafts that are held back,
// the edits, the covers, the silence and the clear.

import { sameJson } from '../../base/json';
import { lastOf } from '../../base/lists';
import type { PlacedEdit } from '../../lines/edit';
import { type Covers, NO_COVERS, type Output, type Reach } from '../../lines/gaps';
import { findLastPlace, type Line } from '../../lines/line';
import {
  findLastChange,
  listKnownLines,
  listPresentLines,
  type Point,
  START,
  type Text,
} from '../../lines/text';
import type { LineEdit, Settings } from '../../settings/schema';
import type { Feed } from '../../sources/source';
import type { ReleasedLine } from '../drafts/drafts';
import { advanceHolding, type Holding } from '../drafts/holding';
import { withoutLoops } from '../drafts/repeats';
import { type Corrector, ENTRY_SPAN } from '../glossary/glossary';
import { hideEntryStarts } from '../glossary/unfinished';
import { findEditedRange, withEdits, withoutCleared } from '../take-back/cut';
import { createClearPlacer, findTextEnd } from '../take-back/place-clears';
import { createEditPlacer } from '../take-back/place-edits';
import { watchAwaitedTranslations } from '../take-back/translations';
import { advanceCovers, findMissedGap, withGapInAll, withoutCovered } from '../timing/covers';
import { advanceDelay, createDelay, type Delay, findNextRelease, listReleasedLines } from '../timing/delay';
import { advanceSilence, findNextSilence, type Silence, withoutSilenced } from '../timing/silence';
import { type Notes, restoreNotes } from './notes';

/** Recent states of the text are kept because, through a hosted API, a clear or an edit takes up to 6 s to come. */
const RECENT = { everyMs: 700, forMs: 7000 };
/** A word is finished within a few writes, so its end is only looked for in this many of the delayed texts. */
const TEXTS_AHEAD = 12;

interface Options {
  feed: Feed;
  lang: string;
  /** Whether the picture's covers apply, or the aired record's. */
  output: Output;
  /** Whether this is an overlay's first load, where text of unknown age is not delayed. */
  firstLoad?: boolean;
  /** Whether lines stay once they have left the files. */
  scrollback?: boolean;
  /** Whether a track that starts under a cover, with no notes, takes the text that it finds as older than the cover. */
  isFoundOld?: boolean;
  onChange(): void;
}

/** What one language has for the screen, before the glossary. */
export interface ReleasedText {
  lines: ReleasedLine[];
  /** The tracker that gave the lines their ids and places; absent while there is no text. */
  tracker?: string;
  /** All that has been written, delayed or not; absent while there is no text. */
  written?: Text;
  /** A number that grows at each clear and each silence; absent while there is no text. */
  cut?: number;
  /** The text just before `lines`, which is off the screen. */
  textAbove: string;
  edits: PlacedEdit[];
  /** Whether the operator has removed, retyped or put back a line. */
  isEdited(line: Line): boolean;
  /** What the edits, covers, silences and clears now leave of some lines, such as those shown earlier. */
  filterRemaining(lines: Line[]): Line[];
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
  /** What the text was in the last seconds. An anchor may be easier to find there, before more rewording. */
  recent: { text: Text; at: number }[];
  placeEdits: ReturnType<typeof createEditPlacer>;
}

export type LanguageTrack = ReturnType<typeof createLanguageTrack>;

const NO_TEXT: ReleasedText = {
  lines: [],
  textAbove: '',
  edits: [],
  isEdited: () => false,
  filterRemaining: () => [],
  stableForMs: Number.POSITIVE_INFINITY,
};

/** The line above the first one shown, and the words that a clear or a silence has cut off that one's start. */
function findTextAbove(first: Line | undefined, all: Line[], gone: Line[]): string {
  const index = all.findIndex(({ id }) => id === first?.id);
  const whole = all[index];
  if (!first || !whole) return '';
  const previous = all[index - 1] ?? lastOf(gone);
  return `${previous?.text ?? ''} ${whole.text.slice(0, -first.text.length)}`
    .trim()
    .slice(-ENTRY_SPAN.characters);
}

/** The states of the text in which an anchor is looked for, newest first: the present, the recent and the delayed. */
function listRecentStates({ recent, delay, holding }: State, text: Text): Line[][] {
  const earlier = [delay.text, ...[...delay.waiting, ...recent].map((each) => each.text)].reverse();
  return [
    ...[...new Set([text, ...earlier])].map(listKnownLines),
    listPresentLines(text),
    ...(holding ? [holding.keptLines] : []),
  ];
}

function withRecentText(recent: State['recent'], text: Text, now: number): State['recent'] {
  const last = lastOf(recent);
  if (last && (last.text === text || now - last.at <= RECENT.everyMs)) return recent;
  return [...recent.filter(({ at }) => now - at < RECENT.forMs), { text, at: now }];
}

/** The lines that the delay, or the wait for a draft, is keeping back. A masked phrase may end there. */
function listHeldBack({ delay, holding }: State, text: Text, { extras, show }: Settings): Line[][] {
  const waiting = [delay.text, ...delay.waiting.slice(0, TEXTS_AHEAD).map((each) => each.text), text];
  return [
    ...(holding && (extras.drafts ?? 'live') !== 'live' ? [holding.wholeLines] : []),
    ...(show.delay ? waiting.map((each) => each.lines) : []),
  ];
}

/** How far a text has got, in the files or out of them. */
function findReach(previous: Reach, text: Text, { text: { gone }, horizon }: Delay, released: Line[]): Reach {
  const all = [...gone.filter(({ changedAt }) => changedAt <= horizon), ...released];
  return { written: text.lastPlace, released: Math.max(previous.released, findLastPlace(all)) };
}

export function createLanguageTrack(options: Options) {
  const { feed, lang, output, firstLoad, scrollback = false, isFoundOld = true, onChange } = options;
  let state: State | undefined;
  let clearPlacer: ReturnType<typeof createClearPlacer> | undefined;
  /** Each finds the translations that were still to come at a clear, or at a return to the live text. */
  let findLateTranslations:
    | Record<'cleared' | 'resumed', ReturnType<typeof watchAwaitedTranslations>>
    | undefined;

  function createState(text: Text, { extras, show }: Settings): State {
    const silenceMs = (extras.clearAfter ?? 0) * 1000;
    const notes = restoreNotes(text, feed.recall(), silenceMs);
    const undelayedUpTo = firstLoad && !state ? text.foundAt : undefined;
    const missedGap = findMissedGap(show.resumed, lang, text, notes.reached?.written ?? 0);
    return {
      notes: { ...notes, covers: withGapInAll(notes.covers, missedGap) },
      // A line that went on while no page was looking has not been silent.
      silence: { reached: START, fell: notes.silence },
      delay: createDelay(text, undelayedUpTo ?? notes.horizon),
      recent: [],
      placeEdits: createEditPlacer(notes.edits),
    };
  }

  /** Runs the stages that follow the delay and go by its clock: the drafts that are held back, and the silence. */
  function advanceDraftsAndSilence(
    previous: State,
    delay: Delay,
    { extras }: Settings,
    pacedHorizon?: number,
  ) {
    const mode = extras.drafts ?? 'live';
    const delayedLines = listReleasedLines(delay);
    const needsHolding = mode !== 'live' || scrollback || pacedHorizon !== undefined;
    const holding = needsHolding
      ? advanceHolding(previous.holding, delayedLines, mode, delay.text, delay.horizon, scrollback)
      : undefined;
    const lines: ReleasedLine[] = holding?.lines ?? delayedLines;
    const quiet = {
      ms: (extras.clearAfter ?? 0) * 1000 || Number.POSITIVE_INFINITY,
      shownAt: Math.max(holding?.shownAt ?? START.time, pacedHorizon ?? START.time),
    };
    const silence = advanceSilence(previous.silence, lines, quiet, delay.horizon);
    const changesAt = Math.min(
      findNextSilence(silence, quiet),
      holding?.changesAt ?? Number.POSITIVE_INFINITY,
    );
    return { delayedLines, holding, lines, silence, changesAt };
  }

  /** Takes the state up to this text and this moment. No edit, cover, silence or clear is applied to `lines` yet. */
  function advanceState(
    previous: State,
    text: Text,
    settings: Settings,
    lineEdits: LineEdit[],
    pacedAt?: number,
  ) {
    const { show } = settings;
    const now = performance.now() - text.offset;
    const delayMs = (show.delay ?? 0) * 1000;
    const listStates = () => listRecentStates(previous, text);
    const clears =
      clearPlacer?.update(previous.notes.clears, show.cleared, text, listStates) ?? previous.notes.clears;
    const isClearPlaced = !show.cleared || clears.ids.includes(show.cleared.id);
    // While the files are read once more for a new clear, newer text may yet fall under it, and must wait.
    const mustWait = !isClearPlaced && clearPlacer?.isReading();
    const delay = mustWait ? previous.delay : advanceDelay(previous.delay, text, delayMs, now);

    const pacedHorizon = pacedAt === undefined ? undefined : pacedAt - text.offset - delayMs;
    const { delayedLines, holding, lines, silence, changesAt } = advanceDraftsAndSilence(
      previous,
      delay,
      settings,
      pacedHorizon,
    );

    const foundUpTo = isFoundOld ? findLastPlace(listKnownLines(text)) : 0;
    const lastReach = previous.notes.reached ?? { written: foundUpTo, released: foundUpTo };
    const reached = { before: lastReach, now: findReach(lastReach, text, delay, delayedLines) };
    const moment = { settings, lang, text, now, released: delayedLines, horizon: delay.horizon, reached };
    const covers = advanceCovers(previous.notes.covers, moment);
    const translationGaps = [
      isClearPlaced ? findLateTranslations?.cleared(show.cleared, clears.point.place, text, now) : undefined,
      findLateTranslations?.resumed(show.resumed, lastReach.written, text, now),
    ];

    const notes = {
      tracker: text.tracker,
      clears: isClearPlaced ? { ...clears, seen: findTextEnd(text) } : clears,
      edits: previous.placeEdits(lineEdits, text, listStates),
      silence: silence.fell,
      reached: reached.now,
      covers: translationGaps.reduce(withGapInAll, covers),
      horizon: Math.min(delay.horizon, Math.max(previous.notes.horizon, findLastChange(text.lines))),
    };
    // What takes text off the screen is stored at once, or a reload could bring that text back.
    const isUrgent =
      clears !== previous.notes.clears ||
      notes.silence !== previous.notes.silence ||
      !sameJson(notes.covers, previous.notes.covers);
    if (!sameJson(notes, previous.notes)) feed.remember(notes, { now: isUrgent });
    const next = {
      ...previous,
      notes,
      delay,
      silence,
      holding,
      recent: withRecentText(previous.recent, text, now),
    };
    return { next, lines, changesAt: Math.min(findNextRelease(delay), changesAt) + delayMs };
  }

  return {
    feed,
    stop: feed.subscribe(onChange),

    progress(): Progress | null {
      const text = feed.get();
      if (!text) return null;
      const { edits = [], clears, covers = NO_COVERS } = state?.notes ?? {};
      return { text, edits, covers, horizon: state?.delay.horizon ?? 0, cleared: clears?.point ?? START };
    },

    /** A pace gives `pacedAt`, when it showed its last word, and then also gets the lines that have left the files. */
    advance(settings: Settings, lineEdits: LineEdit[], corrector: Corrector, pacedAt?: number): ReleasedText {
      const { extras, show } = settings;
      clearPlacer ??= createClearPlacer(feed, lang, show.cleared?.id, onChange);
      findLateTranslations ??= {
        cleared: watchAwaitedTranslations(lang, show.cleared?.id),
        resumed: watchAwaitedTranslations(lang, show.resumed?.id),
      };
      const text = feed.get();
      if (!text?.tracker) return NO_TEXT;
      const previous = state?.notes.tracker === text.tracker ? state : createState(text, settings);
      const { next, lines, changesAt } = advanceState(previous, text, settings, lineEdits, pacedAt);
      state = next;

      const { silence, delay, notes } = next;
      const { edits, clears, covers } = notes;
      const filterRemaining = <T extends Line>(all: T[]): T[] => {
        const uncoveredLines = withoutCovered(withEdits(all, edits), covers[output], text, lang);
        return withoutCleared(withoutSilenced(uncoveredLines, silence), clears.point, text);
      };
      const keepsOverLines = scrollback || pacedAt !== undefined;
      const remainingLines = filterRemaining(lines).filter(({ isOver }) => !isOver || keepsOverLines);
      const visibleLines =
        (extras.drafts ?? 'live') === 'live' ? remainingLines : withoutLoops(remainingLines);
      const heldBack = corrector.isEmpty
        ? []
        : listHeldBack(next, text, settings).map((each) => withEdits(each, edits));
      const now = performance.now() - text.offset;
      const safe = hideEntryStarts(visibleLines, heldBack, corrector, now);
      return {
        lines: safe.lines,
        tracker: text.tracker,
        written: text,
        cut: clears.point.place + silence.fell.place,
        textAbove: findTextAbove(visibleLines[0], withEdits(lines, edits), withEdits(delay.text.gone, edits)),
        edits,
        isEdited: (line) => edits.some((edit) => findEditedRange(line, edit)),
        filterRemaining,
        stableForMs: Math.min(changesAt, safe.changesAt ?? Number.POSITIVE_INFINITY) - now,
      };
    },
  };
}
