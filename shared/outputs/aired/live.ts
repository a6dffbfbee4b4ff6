// Brings the record's live lines up to what the show lets through.
import { sameJson } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { PlacedEdit } from '../../lines/edit';
import { getFirstPlace, type Line } from '../../lines/line';
import type { ReleasedLine } from '../../show/drafts/drafts';
import { ENTRY_SPAN } from '../../show/glossary/glossary';
import type { ReleasedText } from '../../show/picture/language-track';
import {
  isInProgress,
  isLive,
  type LiveLine,
  listParts,
  relocateLines,
  sealSlidParts,
  toOrigin,
} from './origins';
import { type AiredLine, buildWording, findLastTime, type RecordStep } from './record';

/** This many words' times are remembered, which is more than the longest line has. */
const KEPT_TIMES = LIMITS.lineLength;

const overlaps = (a: { from: number; to: number }, b: typeof a) => a.from <= b.to && b.from <= a.to;

/** Whether the operator has removed a line. With no edit to it any more, the line stays as it was. */
function isRemoved(line: LiveLine, edits: PlacedEdit[]): boolean | undefined {
  const ownEdits = edits.filter((edit) => overlaps(edit, line.origin));
  if (ownEdits.length === 0) return line.isRemoved;
  return ownEdits.some(({ text }) => text === '') || undefined;
}

/** What becomes of a line that the show does not let through any more. */
function dismiss(line: LiveLine, parts: ReleasedLine[], isCovered: boolean): LiveLine {
  const firstFinal = parts.find((part) => !isInProgress(part));
  const hasScrolledAway = firstFinal && !line.open && line.origin.to < getFirstPlace(firstFinal);
  if (hasScrolledAway || (line.open && isCovered) || !line.said || line.hasLeft) return line;
  const isSuperseded =
    line.open || parts.some((part) => overlaps(toOrigin(part, line.origin.tracker), line.origin));
  // A draft, or a line merged into another, is blanked. Any other was deleted from the history by a person.
  return isSuperseded ? { ...line, text: '', said: '' } : { ...line, hasLeft: true };
}

/** The record's line for each part. A line's first part also matches when its first word has a new place. */
function matchLines(lines: LiveLine[], parts: ReleasedLine[]): (LiveLine | undefined)[] {
  const byLine = new Map<number, LiveLine[]>();
  for (const line of lines) byLine.set(line.origin.line, [...(byLine.get(line.origin.line) ?? []), line]);
  const exact = parts.map((part) =>
    byLine.get(part.id)?.find(({ origin }) => origin.from === getFirstPlace(part)),
  );
  return parts.map((part, index) => {
    const first = parts[index - 1]?.id === part.id ? undefined : byLine.get(part.id)?.[0];
    return exact[index] ?? (exact.includes(first) ? undefined : first);
  });
}

/**
 * Puts the parts' lines in order among the record's. `known` and `updated` hold each part's line before and after
 * this step. `updateAbsent` is for the record's other lines.
 */
function mergeLines(
  lines: AiredLine[],
  known: (LiveLine | undefined)[],
  updated: (LiveLine | undefined)[],
  updateAbsent: (line: AiredLine) => AiredLine,
): AiredLine[] {
  function listNewBefore(index: number): LiveLine[] {
    let start = index;
    while (start > 0 && !known[start - 1]) start--;
    return updated.slice(start, index).flatMap((line) => line ?? []);
  }

  const indexes = new Map<AiredLine | undefined, number>(known.map((line, index) => [line, index]));
  const all: AiredLine[] = [];
  for (const line of lines) {
    const index = indexes.get(line);
    if (index === undefined) {
      all.push(updateAbsent(line));
      continue;
    }
    // A new line above a known one has been put back, and takes that one's time.
    for (const each of listNewBefore(index)) all.push({ ...each, time: line.time, times: undefined });
    all.push(updated[index] ?? updateAbsent(line));
  }
  const time = findLastTime(all);
  for (const line of listNewBefore(known.length)) all.push(line.time < time ? { ...line, time } : line);
  return all;
}

/** Returns a function that says when each of a line's places was first let through. */
function createWordClock() {
  const airedAt = new Map<number, number>();
  return ({ places }: Line, now: number): number[] => {
    for (const place of places) if (!airedAt.has(place)) airedAt.set(place, now);
    for (const place of airedAt.keys()) {
      if (airedAt.size <= KEPT_TIMES) break;
      airedAt.delete(place);
    }
    return places.map((place) => airedAt.get(place) ?? now);
  };
}

/** `oldUpTo` is the last place of what the text held before the record followed it. */
export function createLiveRecorder(tracker: string, lang: string, oldUpTo: number) {
  const findWordTimes = createWordClock();
  /** The part that each line was last made from. */
  const sourceParts = new WeakMap<AiredLine, ReleasedLine>();
  let lastStep: RecordStep | undefined;

  function recordPart(
    known: LiveLine | undefined,
    part: ReleasedLine,
    text: string,
    step: RecordStep,
  ): LiveLine {
    const origin = toOrigin(part, tracker);
    const times = known && !known.open ? known.times : findWordTimes(part, step.now);
    const time = known?.time ?? times?.[0] ?? step.now;
    const isOld = known ? known.isOld && origin.to <= known.origin.to : origin.to <= oldUpTo;
    const updated = {
      id: known?.id ?? step.newId(),
      ...buildWording(known, part.text, text),
      time,
      times: times?.some((each) => each !== time) ? times : undefined,
      clear: step.clear,
      origin,
      open: isInProgress(part) || undefined,
      isOld: isOld || undefined,
    };
    const line = known && sameJson(known, updated) ? known : updated;
    sourceParts.set(line, part);
    return line;
  }

  function isUpToDate(line: LiveLine | undefined, part: ReleasedLine): boolean {
    const source = line && sourceParts.get(line);
    return (
      source?.text === part.text &&
      sameJson(source.places, part.places) &&
      isInProgress(source) === isInProgress(part)
    );
  }

  function countUpToDate(known: (LiveLine | undefined)[], parts: ReleasedLine[]): number {
    const index = parts.findIndex((part, at) => !isUpToDate(known[at], part));
    return index < 0 ? parts.length : index;
  }

  /**
   * Returns each part's line. Under a cover nothing is added, and the line that was in progress stays as far as it
   * had aired. Lines well before the first change are not corrected again.
   */
  function recordParts(
    known: (LiveLine | undefined)[],
    parts: ReleasedLine[],
    released: ReleasedText,
    step: RecordStep,
  ) {
    const firstChange = step.corrector === lastStep?.corrector ? countUpToDate(known, parts) : 0;
    const start = Math.max(0, firstChange - 2 * ENTRY_SPAN.lines);
    const words = parts.slice(start).map(({ text }) => text);
    const texts = step.corrector.correct(words, start === 0 ? released.textAbove : '');
    return parts.map((part, index) => {
      const line = known[index];
      const stays = index < firstChange - ENTRY_SPAN.lines || (step.isCovered && (!line || line.open));
      return stays ? line : recordPart(line, part, texts[index - start] ?? '', step);
    });
  }

  /** Updates a line that matches none of the parts. */
  function updateAbsent(
    line: AiredLine,
    parts: ReleasedLine[],
    edits: PlacedEdit[],
    step: RecordStep,
  ): AiredLine {
    if (!isLive(line) || line.origin.tracker !== tracker) return line;
    const removed = isRemoved(line, edits);
    const stays = removed || line.origin.isSealed || line.clear !== step.clear;
    const updated = stays ? line : dismiss(line, parts, step.isCovered);
    return updated.isRemoved === removed ? updated : { ...updated, isRemoved: removed };
  }

  return (previous: AiredLine[], released: ReleasedText, step: RecordStep): AiredLine[] => {
    const isOwn = (line: AiredLine): line is LiveLine =>
      line.origin?.tracker === tracker && line.clear === step.clear;
    const locatedLines = lastStep
      ? previous
      : relocateLines(previous, listParts(released.lines, lang), tracker, step.clear);
    const { lines, rest } = sealSlidParts(locatedLines, released.lines, isOwn);
    const parts = listParts(rest, lang);
    const unsealedLines = lines.filter(isOwn).filter(({ origin }) => !origin.isSealed);
    const known = matchLines(unsealedLines, parts);
    const updated = recordParts(known, parts, released, step);
    lastStep = step;

    const recordStart = Math.min(...lines.filter(isLive).map(({ origin }) => origin.from));
    const edits = released.edits.filter(({ to }) => to >= recordStart);
    return mergeLines(lines, known, updated, (line) => updateAbsent(line, parts, edits, step));
  };
}
