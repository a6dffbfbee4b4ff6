// Holds back the words that may still change: `extras.drafts`.

import { lastOf } from '../../base/lists';
import { startsWith } from '../../lines/compare';
import { lastPlaceOf, onlyFirst } from '../../lines/line';
import { endsItsLines, type WriterTraits } from '../../lines/text';
import { isPunctuated, keysOf } from '../../lines/words';
import type { Drafts } from '../../settings/schema';
import type { KeptLine } from './kept';

/** A draft's word is steady once neither it nor any word before it has changed for this long. */
const STEADY_MS = 2000;
/** A draft that has joined is among so many of the last lines. */
const ENDED_LINES = 8;
/** With no pace to go by, how long a line that has left its file is given: 20 characters a second. */
const READING = { leastMs: 1500, msPerCharacter: 50 };

export interface Passing extends KeptLine {
  /** More words are expected. */
  grows?: boolean;
  /** It has left the files, and only stays on screen for a pace that has not let it be read. */
  over?: boolean;
}

export interface Settled {
  lines: Passing[];
  /** Whether there are words that will show if they stay as they are. */
  waits: boolean;
  /** When it changes by itself; infinite if it will not. */
  until: number;
  /** Since when the drafts on screen have not been those of the file. */
  rewordedAt?: number;
}

export const isDraft = ({ open, left }: KeptLine) => open && !left;
const keysIn = (lines: KeptLine[]) => lines.flatMap(({ text }) => keysOf(text));

/** The drafts up to their first word that was written after `time`, and when that one was. */
function writtenBy(drafts: KeptLine[], time: number): { lines: Passing[]; next: number } {
  const lines: Passing[] = [];
  for (const line of drafts) {
    const count = line.times.findIndex((each) => each > time);
    if (count < 0) lines.push(line);
    else {
      const start = onlyFirst(line, count).map((part) => ({ ...part, grows: true }));
      return { lines: [...lines, ...start], next: line.times[count] ?? time };
    }
  }
  return { lines, next: Number.POSITIVE_INFINITY };
}

/** While a reworded draft steadies, its old words stay: the recogniser often goes back to them. */
function steadyDrafts(lines: KeptLine[], before: Settled | undefined, now: number) {
  const drafts = lines.filter(isDraft);
  const steady = writtenBy(drafts, now - STEADY_MS);
  const ended = lines.filter((line) => !isDraft(line)).slice(-ENDED_LINES);
  // Places alone do not say so: a draft shares them with a final that was wrongly taken for its own.
  const hasEnded = ({ id, places: [first = 0] }: KeptLine) =>
    !drafts.some((draft) => draft.id === id) &&
    ended.some((each) => each.id === id || lastPlaceOf([each]) >= first);
  const shown = before?.lines.filter((line) => isDraft(line) && !hasEnded(line)) ?? [];
  const [keys, shownKeys] = [keysIn(steady.lines), keysIn(shown)];
  if (drafts.length === 0 || startsWith(keys, shownKeys)) return steady;

  // A word that has gone has no time of its own.
  const rewordedAt = startsWith(keysIn(drafts), shownKeys) ? undefined : (before?.rewordedAt ?? now);
  if (rewordedAt !== undefined && rewordedAt > now - STEADY_MS)
    return { lines: shown, next: Math.min(steady.next, rewordedAt), rewordedAt };
  const isShorter = steady.next < Number.POSITIVE_INFINITY && startsWith(shownKeys, keys);
  return isShorter ? { ...steady, lines: shown, rewordedAt } : steady;
}

function mayGrow(line: Passing, mode: Drafts, writer: WriterTraits): boolean {
  if (line.grows || line.left || !(line.open || line.unfinished)) return line.grows === true;
  const cameWhole = line.open && line.times.length > 1 && line.times[0] === lastOf(line.times);
  const isSurelyDraft = endsItsLines(writer) || line.trailsOff;
  return !isPunctuated(line) && !(mode === 'steady' && cameWhole && !isSurelyDraft);
}

/** When a line that a writer with no history has ended may go: its last words only showed then. */
function readBy({ left, changedAt, text }: KeptLine, mode: Drafts): number {
  if (left?.file !== 'current' || mode === 'live') return Number.NEGATIVE_INFINITY;
  const shownAt = mode === 'none' ? left.at : Math.min(left.at, changedAt + STEADY_MS);
  return shownAt + Math.max(READING.leastMs, text.length * READING.msPerCharacter);
}

export function settled(
  lines: KeptLine[],
  mode: Drafts,
  writer: WriterTraits,
  before: Settled | undefined,
  now: number,
): Settled {
  const drafts: { lines: Passing[]; next: number; rewordedAt?: number } =
    mode === 'steady'
      ? steadyDrafts(lines, before, now)
      : { lines: mode === 'live' ? lines.filter(isDraft) : [], next: Number.POSITIVE_INFINITY };
  const others = lines.flatMap((line) => {
    if (!line.open) return line;
    if (!line.left || mode === 'none') return [];
    return mode === 'live' ? line : writtenBy([line], line.left.at - STEADY_MS).lines;
  });
  const all = [...others, ...drafts.lines];

  // The last line to have left stays until it has been read, or until the line that replaced it shows.
  const last = lastOf(all);
  const goesAt = last && !last.open ? readBy(last, mode) : Number.NEGATIVE_INFINITY;
  const isAwaiting = last?.left?.file === 'current' && last.left.replaced && lines.some(isDraft);
  const stays = ({ left }: KeptLine) => (isAwaiting || now < goesAt) && left?.at === last?.left?.at;
  return {
    lines: all.map((line) =>
      line.left || line.open || line.unfinished
        ? { ...line, grows: mayGrow(line, mode, writer), over: line.left !== undefined && !stays(line) }
        : line,
    ),
    rewordedAt: drafts.rewordedAt,
    waits: drafts.next < Number.POSITIVE_INFINITY,
    until: Math.min(drafts.next + STEADY_MS, goesAt > now ? goesAt : Number.POSITIVE_INFINITY),
  };
}
