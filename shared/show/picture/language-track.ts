// One language's way to the screen: the delay, the drafts that are held back, the edits, the silence and the clear.

import { sameJson } from '../../base/json';
import { lastOf } from '../../base/lists';
import type { Line } from '../../lines/line';
import { lastChange, type Text } from '../../lines/text';
import type { LineEdit, Settings } from '../../settings/schema';
import type { Feed } from '../../sources/source';
import { afterClear, isWhole } from '../clear/clear';
import { createClearPlacer } from '../clear/clear-placer';
import type { Passing } from '../drafts/drafts';
import { type Holding, held } from '../drafts/holding';
import { withoutLoops } from '../drafts/repeats';
import { withEdits } from '../edits/apply';
import { withLineEdits } from '../edits/edit-placer';
import { editsIn, LOOK_FOR_MS } from '../edits/placing';
import { covered, type PlacedEdit } from '../edits/span';
import type { Corrector } from '../glossary/glossary';
import { withoutStarts } from '../glossary/unfinished';
import { type Delay, delayed, newDelay, nextRelease, releasedLines } from '../timing/delay';
import { afterSilence, nextSilence, type Silence, START, withSilences } from '../timing/silence';
import { type Notes, notesFor } from './notes';

/** Through a hosted API, a clear or an edit takes up to 6 s to come. */
const RECENT = { everyMs: 700, forMs: 7000 };
/** A word is finished within a few writes. */
const LOOK_AHEAD = 12;

interface Options {
  feed: Feed;
  lang: string;
  /** Whether this is an overlay's first load, where text of unknown age is not delayed. */
  firstLoad: boolean;
  /** Whether lines stay once they have left the files. */
  scrollback: boolean;
  formerSilence(): unknown;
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
  /** The text just before them, which is off the screen. */
  before: string;
  /** Whether the operator has retyped a line, or put it back. */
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
  clearedUpTo: number;
}

type State = { notes: Notes; delay: Delay; silence: Silence; holding?: Holding };

export type LanguageTrack = ReturnType<typeof createLanguageTrack>;

const NOTHING: Passage = {
  lines: [],
  before: '',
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

export function createLanguageTrack({ feed, lang, firstLoad, scrollback, formerSilence, onChange }: Options) {
  let state: State | undefined;
  let clears: ReturnType<typeof createClearPlacer> | undefined;
  let recent: { text: Text; at: number }[] = [];

  function start(text: Text, silenceMs: number) {
    recent = [];
    const notes = notesFor(text, feed.recall(), formerSilence, silenceMs);
    const exempt = firstLoad && !state ? text.foundAt : undefined;
    // A line that went on while no page was looking has not been silent.
    const silence = { reached: START, fell: notes.silence };
    return { notes, silence, delay: newDelay(text, exempt ?? notes.horizon) };
  }

  return {
    feed,
    stop: feed.subscribe(onChange),

    progress(): Progress | null {
      const text = feed.get();
      const { edits = [], clearedUpTo = 0 } = state?.notes ?? {};
      return text && { text, edits: editsIn(edits), horizon: state?.delay.horizon ?? 0, clearedUpTo };
    },

    /** A pace gives `pacedAt`, when it showed its last word, and gets the lines that have left too. */
    passage(
      { extras, show }: Settings,
      lineEdits: LineEdit[],
      corrector: Corrector,
      pacedAt?: number,
    ): Passage {
      clears ??= createClearPlacer(feed, lang, show.cleared?.id, onChange);
      const text = feed.get();
      if (!text?.tracker) return NOTHING;
      const [delayMs, silenceMs] = [(show.delay ?? 0) * 1000, (extras.clearAfter ?? 0) * 1000];
      const now = performance.now() - text.offset;
      // A page that finds edits as it starts has all their lines already, unless a file is still unread.
      const lookForMs = state || !isWhole(text) ? LOOK_FOR_MS : 0;
      if (state?.notes.tracker !== text.tracker) state = start(text, silenceMs);

      const earlier = recent.map((each) => each.text);
      const noted = clears.withClear(state.notes, text, earlier, show.cleared);
      const last = lastOf(recent);
      if (text !== last?.text && now - (last?.at ?? Number.NEGATIVE_INFINITY) > RECENT.everyMs)
        recent = [...recent.filter(({ at }) => now - at < RECENT.forMs), { text, at: now }];
      const isPlaced = !show.cleared || noted.clears.includes(show.cleared.id);
      // Until a clear is placed, newer text may be under it.
      const delay = isPlaced || !clears.isReading() ? delayed(state.delay, text, delayMs, now) : state.delay;
      const released = releasedLines(delay);
      const mode = extras.drafts ?? 'live';
      const keepsLeft = scrollback || pacedAt !== undefined;
      const holding =
        mode === 'live' && !keepsLeft
          ? undefined
          : held(state.holding, released, mode, delay.text, delay.horizon, scrollback);
      const offered: Passing[] = holding?.lines ?? released;
      const quiet = {
        ms: silenceMs || Number.POSITIVE_INFINITY,
        shownAt: Math.max(holding?.shownAt ?? START.time, (pacedAt ?? START.time) - text.offset - delayMs),
      };
      const silence = withSilences(state.silence, offered, quiet, delay.horizon);
      const horizon = Math.min(delay.horizon, Math.max(noted.horizon, lastChange(text.lines)));
      const notes = {
        ...noted,
        silence: silence.fell,
        horizon,
        seen: isPlaced ? text.lastPlace : noted.seen,
        edits: withLineEdits(noted.edits, lineEdits, {
          text,
          recent: earlier,
          delay: state.delay,
          kept: state.holding?.kept,
          lang,
          lookForMs,
        }),
      };
      if (!sameJson(notes, state.notes))
        feed.remember(notes, { now: noted !== state.notes || silence.fell !== noted.silence });
      state = { notes, delay, silence, holding };

      const edits = editsIn(notes.edits ?? []);
      const remaining = <T extends Line>(lines: T[]) =>
        afterClear(afterSilence(withEdits(lines, edits), silence), notes.clearedUpTo);
      const left = remaining(offered).filter(({ over }) => !over || keepsLeft);
      const visible = mode === 'live' ? left : withoutLoops(left);
      const waiting = [delay.text, ...delay.waiting.slice(0, LOOK_AHEAD).map((each) => each.text), text];
      const later = [
        ...(holding && mode !== 'live' ? [holding.whole] : []),
        ...(delayMs > 0 ? waiting.map((each) => each.lines) : []),
      ];
      const { lines, until } = withoutStarts(
        visible,
        corrector.isEmpty ? [] : later.map((each) => withEdits(each, edits)),
        corrector,
        now,
      );
      const next =
        Math.min(
          nextRelease(delay),
          nextSilence(silence, quiet),
          holding?.until ?? Number.POSITIVE_INFINITY,
        ) + delayMs;
      return {
        lines,
        tracker: text.tracker,
        written: text,
        cut: notes.clearedUpTo + silence.fell.place,
        before: textBefore(visible[0], withEdits(offered, edits), withEdits(delay.text.gone, edits)),
        isEdited: (line) => edits.some((edit) => covered(line, edit)),
        remaining,
        stableForMs: Math.min(next, until) - now,
      };
    },
  };
}
