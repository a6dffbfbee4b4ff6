// One language's way to the screen: delayed, then cut at « Effacer » and at the last silence.
// Pure: the caller brings the text, the settings and the time.
import { sameJson } from '../json';
import type { Mark } from '../settings/schema';
import { type Line, sameTexts } from '../text/feed';
import { type Cut, linesAfter, locate, markOf } from './mark';

export interface Rules {
  delayMs: number;
  /** 0 is never. */
  silenceMs: number;
  /** The last « Effacer ». It has no mark if the dock could not read this language's text. */
  clear: { id: string; mark: Mark | undefined } | undefined;
}

/** What a reloaded page needs so as not to bring back what a silence removed. */
export interface Memory {
  last: Mark;
  changedAt: number;
  silence: Mark | null;
}

/** A mark that hides the text behind it. */
interface Fence {
  mark: Mark;
  cut: Cut | null;
  /** Until then, a mark that is not found may just be ahead of this page's last read. */
  patientUntil: number;
}

interface Text {
  lines: Line[];
  hasHistory: boolean;
}

export interface Track {
  /** Text held back by the delay, oldest first. */
  waiting: (Text & { arrivedAt: number })[];
  /** Text past the delay; `null` until some is known. */
  lines: Line[] | null;
  hasHistory: boolean;
  changedAt: number;
  clearRule: Rules['clear'];
  clear: Fence | null;
  silence: Fence | null;
  /** Whether the present text has already been through its silence. */
  silent: boolean;
}

export interface Arrival {
  /** `null` while nothing is known. */
  lines: Line[] | null;
  /** Whether the history is there. While it is away, it says nothing against a mark. */
  hasHistory: boolean;
  writtenAt?: number;
  memory?: Memory | null;
}

export const NEW_TRACK: Track = {
  waiting: [],
  lines: null,
  hasHistory: false,
  changedAt: 0,
  clearRule: undefined,
  clear: null,
  silence: null,
  silent: false,
};

/** More than a poll takes. */
const CATCH_UP_MS = 3000;

const fenceAt = (mark: Mark | null | undefined, patientUntil = 0): Fence | null =>
  mark ? { mark, cut: null, patientUntil } : null;

/** A fence is dropped once other text has replaced its own, so a rehearsed line can be said again. */
function place(fence: Fence | null, lines: Line[], hasHistory: boolean, now: number): Fence | null {
  if (!fence) return null;
  const { mark, patientUntil } = fence;
  const cut = locate(lines, mark);
  if (cut) return { mark, cut, patientUntil: 0 };
  const replaced = mark.open && mark.before.length === 0 ? lines.length > 0 : hasHistory;
  return replaced && now >= patientUntil ? null : { ...fence, cut };
}

/** The first text is of unknown age, so it is not delayed. */
function begin(lines: Line[], { hasHistory, writtenAt, memory }: Arrival, rules: Rules, now: number): Track {
  const unchanged = memory && sameJson(memory.last, markOf(lines));
  const fellSilent = memory && !unchanged && now - memory.changedAt >= rules.silenceMs;
  return {
    ...NEW_TRACK,
    lines,
    hasHistory,
    changedAt: Math.min(now, unchanged ? memory.changedAt : (writtenAt ?? now) + rules.delayMs),
    clearRule: rules.clear,
    clear: fenceAt(rules.clear?.mark),
    silence: fenceAt(fellSilent ? memory.last : memory?.silence),
  };
}

function fallSilent(track: Track, { silenceMs }: Rules, now: number): Track {
  if (silenceMs === 0) return { ...track, silence: null, silent: false };
  if (track.silent || !track.lines?.length || now - track.changedAt < silenceMs) return track;
  return { ...track, silent: true, silence: fenceAt(markOf(track.lines)) };
}

function release(track: Track, { lines, hasHistory }: Text, rules: Rules, time: number): Track {
  if (sameTexts(track.lines ?? [], lines)) return { ...track, lines, hasHistory };
  // A throttled timer may have slept through a silence that this text ends.
  return { ...fallSilent(track, rules, time), lines, hasHistory, changedAt: time, silent: false };
}

export function advance(before: Track, arrival: Arrival, rules: Rules, now: number): Track {
  const { lines, hasHistory } = arrival;
  if (!lines) return before;
  const text = { lines, hasHistory };
  let track = before.lines ? before : begin(lines, arrival, rules, now);

  const newest = track.waiting[track.waiting.length - 1]?.lines ?? track.lines;
  let waiting = lines === newest ? track.waiting : [...track.waiting, { ...text, arrivedAt: now }];

  if (!sameJson(rules.clear, track.clearRule)) {
    const isNew = rules.clear !== undefined && rules.clear.id !== track.clearRule?.id;
    const own = isNew ? fenceAt(markOf(lines)) : track.clear;
    const clear = rules.clear ? (fenceAt(rules.clear.mark, now + CATCH_UP_MS) ?? own) : null;
    // Clearing acts at once, and drops what the delay was holding.
    if (isNew) {
      track = release(track, text, rules, now);
      waiting = [];
    }
    track = { ...track, clearRule: rules.clear, clear };
  }

  // Text that was cleared before this page had read it does not wait for the delay either.
  const { clear } = track;
  if (
    clear &&
    now < clear.patientUntil &&
    waiting.length > 0 &&
    !locate(track.lines ?? [], clear.mark) &&
    locate(lines, clear.mark)
  ) {
    track = release(track, text, rules, now);
    waiting = [];
  }

  const due = waiting.filter(({ arrivedAt }) => arrivedAt + rules.delayMs <= now);
  for (const entry of due) track = release(track, entry, rules, entry.arrivedAt + rules.delayMs);
  track = fallSilent({ ...track, waiting: waiting.slice(due.length) }, rules, now);

  const placed = (fence: Fence | null) => place(fence, track.lines ?? [], track.hasHistory, now);
  return { ...track, clear: placed(track.clear), silence: placed(track.silence) };
}

export function visibleLines({ lines, clear, silence }: Track): string[] {
  return linesAfter(lines ?? [], [clear?.cut ?? null, silence?.cut ?? null]);
}

/** When the track will next change by itself; infinite if it will not. */
export function nextChange({ waiting, lines, silent, changedAt }: Track, rules: Rules): number {
  const release = (waiting[0]?.arrivedAt ?? Number.POSITIVE_INFINITY) + rules.delayMs;
  const counting = rules.silenceMs > 0 && !silent && lines !== null && lines.length > 0;
  return counting ? Math.min(release, changedAt + rules.silenceMs) : release;
}

export function memoryOf({ lines, changedAt, silence }: Track): Memory {
  return { last: markOf(lines ?? []), changedAt, silence: silence?.mark ?? null };
}
