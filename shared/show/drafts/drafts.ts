// Holds back the words that may still change, as `extras.drafts` asks.

import { lastOf } from '../../base/lists';
import { startsWith } from '../../lines/compare';
import { findLastPlace, keepFirstWords } from '../../lines/line';
import { endsItsLines, type WriterTraits } from '../../lines/text';
import { isPunctuated, listAllKeys } from '../../lines/words';
import type { Drafts } from '../../settings/schema';
import type { KeptLine } from './kept';

/** A draft's word is steady once neither it nor any word before it has changed for this long. */
const STEADY_MS = 2000;
/** The final of a draft that was on screen is looked for among this many of the last lines. */
const ENDED_LINES = 8;
/** With no pace to go by, a line that has left its file stays long enough to be read at 20 characters a second. */
const READING = { leastMs: 1500, msPerCharacter: 50 };

/** A line as far as it may show. */
export interface ReleasedLine extends KeptLine {
  /** More words are expected. */
  isGrowing?: boolean;
  /** The line has left the files, and only stays on screen for a pace that has not let it be read. */
  isOver?: boolean;
}

export interface DraftRelease {
  lines: ReleasedLine[];
  /** Whether there are words that will show if they stay as they are. */
  hasWaitingWords: boolean;
  /** When the lines change even if the text does not; infinite if they will not. */
  changesAt: number;
  /** Since when the drafts on screen have not been those of the file. */
  rewordedAt?: number;
}

/** What shows of the drafts alone. */
interface ShownDrafts extends Pick<DraftRelease, 'lines' | 'rewordedAt'> {
  /** When the next change to show was written; infinite if none waits. */
  waitingSince: number;
}

export const isDraft = ({ open, exit }: KeptLine) => open && !exit;

/** The drafts up to their first word that was written after `time`. */
function takeWrittenBy(drafts: KeptLine[], time: number): ShownDrafts {
  const lines: ReleasedLine[] = [];
  for (const line of drafts) {
    const count = line.times.findIndex((each) => each > time);
    if (count >= 0) {
      const start = keepFirstWords(line, count).map((part) => ({ ...part, isGrowing: true }));
      return { lines: [...lines, ...start], waitingSince: line.times[count] ?? time };
    }
    lines.push(line);
  }
  return { lines, waitingSince: Number.POSITIVE_INFINITY };
}

/** The drafts that were on screen, less those that have become final since. */
function listStillShown(shown: ReleasedLine[], lines: KeptLine[]): ReleasedLine[] {
  const drafts = lines.filter(isDraft);
  const endedLines = lines.filter((line) => !isDraft(line)).slice(-ENDED_LINES);
  // The id is tested first, because a draft shares its places with a final that was wrongly taken for its own.
  const hasEnded = ({ id, places: [first = 0] }: KeptLine) =>
    !drafts.some((draft) => draft.id === id) &&
    endedLines.some((each) => each.id === id || findLastPlace([each]) >= first);
  return shown.filter((line) => isDraft(line) && !hasEnded(line));
}

/** While a reworded draft steadies, its old words stay: the recogniser often goes back to them. */
function findSteadyDrafts(lines: KeptLine[], previous: DraftRelease | undefined, now: number): ShownDrafts {
  const drafts = lines.filter(isDraft);
  const steady = takeWrittenBy(drafts, now - STEADY_MS);
  const shown = listStillShown(previous?.lines ?? [], lines);
  const steadyKeys = listAllKeys(steady.lines);
  const shownKeys = listAllKeys(shown);
  if (drafts.length === 0 || startsWith(steadyKeys, shownKeys)) return steady;

  // A deleted word leaves no time in `times`, so the time of the rewording is noted here.
  const rewordedAt = startsWith(listAllKeys(drafts), shownKeys) ? undefined : (previous?.rewordedAt ?? now);
  if (rewordedAt !== undefined && rewordedAt > now - STEADY_MS)
    return { lines: shown, waitingSince: Math.min(steady.waitingSince, rewordedAt), rewordedAt };
  const wouldShrink = steady.waitingSince < Number.POSITIVE_INFINITY && startsWith(shownKeys, steadyKeys);
  return wouldShrink ? { ...steady, lines: shown, rewordedAt } : steady;
}

/** What shows of a line that is no draft of the files. One that its writer gave up shows no further than it had. */
function releaseNonDraft(line: KeptLine, mode: Drafts): ReleasedLine[] {
  if (!line.open) return [line];
  if (!line.exit || mode === 'none') return [];
  return mode === 'live' ? [line] : takeWrittenBy([line], line.exit.at - STEADY_MS).lines;
}

function expectsMoreWords(line: ReleasedLine, mode: Drafts, writer: WriterTraits): boolean {
  if (line.isGrowing) return true;
  if (line.exit || !(line.open || line.unfinished) || isPunctuated(line)) return false;
  const cameWhole = line.open && line.times.length > 1 && line.times[0] === lastOf(line.times);
  const isSurelyDraft = endsItsLines(writer) || line.trailsOff === true;
  return mode !== 'steady' || !cameWhole || isSurelyDraft;
}

/** When a line that a writer with no history has ended will have been read. Its last words only showed as it ended. */
function findReadTime({ exit, changedAt, text }: KeptLine, mode: Drafts): number {
  if (exit?.file !== 'current' || mode === 'live') return Number.NEGATIVE_INFINITY;
  const shownAt = mode === 'none' ? exit.at : Math.min(exit.at, changedAt + STEADY_MS);
  return shownAt + Math.max(READING.leastMs, text.length * READING.msPerCharacter);
}

export function releaseDrafts(
  lines: KeptLine[],
  mode: Drafts,
  writer: WriterTraits,
  previous: DraftRelease | undefined,
  now: number,
): DraftRelease {
  const drafts: ShownDrafts =
    mode === 'steady'
      ? findSteadyDrafts(lines, previous, now)
      : { lines: mode === 'live' ? lines.filter(isDraft) : [], waitingSince: Number.POSITIVE_INFINITY };
  const all = [...lines.flatMap((line) => releaseNonDraft(line, mode)), ...drafts.lines];

  // The last line to have left stays until it has been read, or until the line that replaced it shows.
  const last = lastOf(all);
  const readAt = last && !last.open ? findReadTime(last, mode) : Number.NEGATIVE_INFINITY;
  const awaitsReplacement = last?.exit?.file === 'current' && last.exit.wasReplaced && lines.some(isDraft);
  const stays = ({ exit }: KeptLine) => (awaitsReplacement || now < readAt) && exit?.at === last?.exit?.at;

  function withFlags(line: ReleasedLine): ReleasedLine {
    if (!line.exit && !line.open && !line.unfinished) return line;
    const isOver = line.exit !== undefined && !stays(line);
    return { ...line, isGrowing: expectsMoreWords(line, mode, writer), isOver };
  }

  return {
    lines: all.map(withFlags),
    rewordedAt: drafts.rewordedAt,
    hasWaitingWords: drafts.waitingSince < Number.POSITIVE_INFINITY,
    changesAt: Math.min(drafts.waitingSince + STEADY_MS, readAt > now ? readAt : Number.POSITIVE_INFINITY),
  };
}
