// A line that is begun and finished under a hide, a message or a cue stays off once the live text is back.
// Under a delay, that goes both for when it was written and for when it would have aired.

import { lastOf } from '../../base/lists';
import { type Cover, type Covers, type Gap, mapCovers, type Output, type Reach } from '../../lines/gaps';
import {
  countWordsUpTo,
  findLastPlace,
  getFirstPlace,
  isSeam,
  type Line,
  withoutWords,
} from '../../lines/line';
import {
  endsItsLines,
  listKnownLines,
  type Point,
  START,
  type Text,
  type WriterTraits,
} from '../../lines/text';
import { isPunctuated } from '../../lines/words';
import type { Cleared, Settings } from '../../settings/schema';
import { findOwnColumn } from '../script/cues';
import { namePreviousLine } from '../take-back/anchor';
import { countClearedWords } from '../take-back/cut';
import { findAnchorEnd } from '../take-back/find';
import { isEndless, splitIntoParts } from '../take-back/parts';

/** A line that has stood for longer is not in progress any more. */
const IN_PROGRESS_MS = 10_000;
/** As many gaps are kept as a text holds lines. */
const KEPT_GAPS = 200;
/** An older anchor is ignored, since the same words may be those of another show. */
const ANCHOR_LIFE_MS = 4 * 3_600_000;
const END: Point = { place: Number.POSITIVE_INFINITY, time: Number.POSITIVE_INFINITY };

/** Whether a hide or a message is on, which keeps both the live text and the cues off the air. */
export const isOffAir = ({ hideSubtitles, show }: Settings) => hideSubtitles || Boolean(show.message?.trim());

/** The picture shows a cue in any language that it has. A reader whose language it lacks keeps the live text. */
export function isCovered(settings: Settings, output: Output, lang: string): boolean {
  const { cue, message } = settings.show;
  if (output === 'picture') return cue !== undefined || Boolean(message?.trim());
  return isOffAir(settings) || findOwnColumn(cue, lang) >= 0;
}

/** Where one language stands at one step of the show. Times are its tracker's. */
interface Moment {
  settings: Settings;
  lang: string;
  text: Text;
  now: number;
  /** What the delay has let through: all that was written up to `horizon`. */
  released: Line[];
  horizon: number;
  /** How far the text had got at the previous step, and has got at this one. */
  reached: { before: Reach; now: Reach };
}

/** The live text resumes with the line in progress, if there is one. */
function findResumption(lines: Line[], lastPlace: number, time: number, { text, lang }: Moment): Point {
  function isInProgress(part: Line) {
    if (time - part.changedAt >= IN_PROGRESS_MS) return false;
    if (part.open && endsItsLines(text)) return true;
    return (part.open || part.unfinished) && !isPunctuated(part);
  }
  const first = lines.flatMap((line) => splitIntoParts(line, lang)).find(isInProgress);
  return { place: first ? getFirstPlace(first) - 1 : lastPlace, time };
}

/** The two gaps that a cover leaves as it ends: what would have aired under it, and what was written under it. */
function listGaps(since: Reach, moment: Moment): Gap[] {
  const { text, now, released, horizon, reached } = moment;
  return [
    { after: since.released, upTo: findResumption(released, reached.now.released, horizon, moment) },
    { after: since.written, upTo: findResumption(text.lines, reached.now.written, now, moment) },
  ];
}

export const withGapInAll = (covers: Covers, gap: Gap | undefined) =>
  gap ? mapCovers((output) => withGap(covers[output], gap)) : covers;

function withGap(cover: Cover, gap: Gap): Cover {
  const isKnown = cover.gaps.some(({ after, upTo }) => after <= gap.after && upTo.place >= gap.upTo.place);
  if (isKnown || gap.upTo.place <= gap.after) return cover;
  return { ...cover, gaps: [...cover.gaps, gap].slice(-KEPT_GAPS) };
}

function advanceCover(own: Cover, output: Output, moment: Moment): Cover {
  // A page that has just loaded learns from the server what it has missed.
  const served = moment.text.served?.covers?.[output];
  const { since, gaps } = (served?.gaps ?? []).reduce(withGap, own);
  if (isCovered(moment.settings, output, moment.lang))
    return { since: served?.since ?? since ?? moment.reached.before, gaps };
  return since ? listGaps(since, moment).reduce(withGap, { gaps }) : { gaps };
}

/**
 * The gap for a page that was not following the text. All that it finds after `seenPlace` may have been covered,
 * up to the anchor that the dock stored as the live text resumed.
 */
export function findMissedGap(
  resumed: Cleared | undefined,
  lang: string,
  text: Text,
  seenPlace: number,
): Gap | undefined {
  const anchor = resumed?.marks[lang];
  if (!anchor || text.served || Date.now() - (resumed.time ?? 0) > ANCHOR_LIFE_MS) return undefined;
  const wasInProgress = anchor.open && (anchor.keepsHistory || !isPunctuated({ text: anchor.last }));
  const found = findAnchorEnd(wasInProgress ? namePreviousLine(anchor) : anchor, listKnownLines(text));
  return found && { after: seenPlace, upTo: { place: found.to, time: found.changedAt ?? START.time } };
}

export const advanceCovers = (covers: Covers, moment: Moment) =>
  mapCovers((output) => advanceCover(covers[output], output, moment));

function withoutGap<T extends Line>(line: T, { after, upTo }: Gap, writer: WriterTraits, lang: string): T[] {
  if (getFirstPlace(line) > upTo.place || (lastOf(line.places) ?? 0) <= after) return [line];
  // A line that had begun before the gap shows to its end, but without any line that has since been merged into it.
  const begunParts = splitIntoParts(line, lang).filter((part) => getFirstPlace(part) <= after);
  const seamPlace = line.places.find((place, at) => place > after && isSeam(line, at) && !isEndless(line));
  const lastShownPlace = Math.min(findLastPlace(begunParts), (seamPlace ?? END.place) - 1);
  // A window has no end, so it stops where the gap starts.
  const start = countWordsUpTo(line, line.slides ? after : lastShownPlace);
  return withoutWords(line, start, countClearedWords(line, upTo, writer));
}

/** The gaps, with an endless one while the cover is still on. */
const listAllGaps = ({ since, gaps }: Cover) =>
  since ? [...gaps, { after: since.released, upTo: END }] : gaps;

export function withoutCovered<T extends Line>(lines: T[], cover: Cover, writer: WriterTraits, lang: string) {
  const first = Math.min(...lines.map(getFirstPlace));
  return listAllGaps(cover)
    .filter(({ upTo }) => upTo.place >= first)
    .reduce((keptLines, gap) => keptLines.flatMap((line) => withoutGap(line, gap, writer, lang)), lines);
}

/** Whether a line that starts at this place has been kept off. */
export const isInGap = (place: number, cover: Cover) =>
  listAllGaps(cover).some(({ after, upTo }) => place > after && place <= upTo.place);
