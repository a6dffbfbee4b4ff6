// A line that is begun and finished under a hide, a message or a cue stays off once the live text is back.
// Under a delay, that goes both for when it was written and for when it would have aired.

import { lastOf } from '../../base/lists';
import { type Cover, type Covers, type Gap, mapCovers, type Output, type Reach } from '../../lines/gaps';
import { countUpTo, firstPlaceOf, isSeam, type Line, lastPlaceOf, withoutWords } from '../../lines/line';
import { endsItsLines, knownLines, type Point, START, type Text, type WriterTraits } from '../../lines/text';
import { isPunctuated } from '../../lines/words';
import type { Cleared, Settings } from '../../settings/schema';
import { findOwnColumn } from '../script/cues';
import { namePrevious } from '../take-back/anchor';
import { countCleared } from '../take-back/cut';
import { findEnd } from '../take-back/find';
import { isEndless, splitIntoParts } from '../take-back/parts';

/** A line that has stood for longer is not in progress any more. */
const STILL_MS = 10_000;
/** As many as the lines that a text holds. */
const KEPT_GAPS = 200;
/** After so long, the same words may be those of another show. */
const MARK_MS = 4 * 3_600_000;
const END: Point = { place: Number.POSITIVE_INFINITY, time: Number.POSITIVE_INFINITY };

/** Whether no cue can show either. */
export const isOffAir = ({ hideSubtitles, show }: Settings) => hideSubtitles || Boolean(show.message?.trim());

/** The picture shows a cue in any language that it has. A reader whose language it lacks keeps the live text. */
export function isCovered(settings: Settings, output: Output, lang: string): boolean {
  const { cue, message } = settings.show;
  if (output === 'picture') return cue !== undefined || Boolean(message?.trim());
  return isOffAir(settings) || findOwnColumn(cue, lang) >= 0;
}

/** Where one language stands. Times are its tracker's. */
export interface Moment {
  settings: Settings;
  lang: string;
  text: Text;
  now: number;
  /** What the delay has let through: all that was written up to `horizon`. */
  released: Line[];
  horizon: number;
  /** At the step before, and at this one. */
  reached: { before: Reach; now: Reach };
}

/** The live text resumes with the line in progress, if there is one. */
function findResumption(lines: Line[], lastPlace: number, time: number, { text, lang }: Moment): Point {
  const isInProgress = (part: Line) =>
    time - part.changedAt < STILL_MS &&
    ((part.open && endsItsLines(text)) || ((part.open || part.unfinished) && !isPunctuated(part)));
  const first = lines.flatMap((line) => splitIntoParts(line, lang)).find(isInProgress);
  return { place: first ? firstPlaceOf(first) - 1 : lastPlace, time };
}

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

/** A page that has just loaded learns from the server what it has missed. */
function advanceCover(own: Cover, output: Output, moment: Moment): Cover {
  const served = moment.text.served?.covers?.[output];
  const { since, gaps } = (served?.gaps ?? []).reduce(withGap, own);
  if (isCovered(moment.settings, output, moment.lang))
    return { since: served?.since ?? since ?? moment.reached.before, gaps };
  return (since ? listGaps(since, moment) : []).reduce(withGap, { gaps });
}

/** For a page that was not following the text: all that it finds up to the dock's mark may have been covered. */
export function findMissedGap(
  resumed: Cleared | undefined,
  lang: string,
  text: Text,
  seen: number,
): Gap | undefined {
  const mark = resumed?.marks[lang];
  if (!mark || text.served || Date.now() - (resumed.time ?? 0) > MARK_MS) return undefined;
  const wasInProgress = mark.open && (mark.keepsHistory || !isPunctuated({ text: mark.last }));
  const found = findEnd(wasInProgress ? namePrevious(mark) : mark, knownLines(text));
  return found && { after: seen, upTo: { place: found.to, time: found.changedAt ?? START.time } };
}

export const advanceCovers = (before: Covers, moment: Moment) =>
  mapCovers((output) => advanceCover(before[output], output, moment));

function withoutGap<T extends Line>(line: T, { after, upTo }: Gap, writer: WriterTraits, lang: string): T[] {
  if (firstPlaceOf(line) > upTo.place || (lastOf(line.places) ?? 0) <= after) return [line];
  // What had begun goes on to its end, short of a line that has been merged into it. A window has no end.
  const begun = splitIntoParts(line, lang).filter((part) => firstPlaceOf(part) <= after);
  const merged = line.places.find((place, at) => place > after && isSeam(line, at) && !isEndless(line));
  const end = Math.min(lastPlaceOf(begun), (merged ?? END.place) - 1);
  const start = countUpTo(line, line.slides ? after : end);
  return withoutWords(line, start, countCleared(line, upTo, writer));
}

const listKeptOff = ({ since, gaps }: Cover) =>
  since ? [...gaps, { after: since.released, upTo: END }] : gaps;

export function withoutCovered<T extends Line>(lines: T[], cover: Cover, writer: WriterTraits, lang: string) {
  const first = Math.min(...lines.map(firstPlaceOf));
  return listKeptOff(cover)
    .filter(({ upTo }) => upTo.place >= first)
    .reduce((left, gap) => left.flatMap((line) => withoutGap(line, gap, writer, lang)), lines);
}

/** Whether a line that starts at this place has been kept off. */
export const isInGap = (place: number, cover: Cover) =>
  listKeptOff(cover).some(({ after, upTo }) => place > after && place <= upTo.place);
