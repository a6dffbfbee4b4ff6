// Brings the record's live lines up to what the show lets through.
import { sameJson } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { PlacedEdit } from '../../lines/edit';
import { firstPlaceOf, type Line } from '../../lines/line';
import type { Passing } from '../../show/drafts/drafts';
import type { Passage } from '../../show/picture/language-track';
import { findAgain, followWindows, isLive, isOpen, type Live, listParts, locate } from './origins';
import { type AiredLine, findLastTime, reword, type Step } from './record';

/** A phrase of the glossary may be spread over so many lines. */
const CONTEXT_LINES = 4;
/** So many words' times are remembered: more than the longest line has. */
const KEPT_TIMES = LIMITS.lineLength;

const overlap = (a: { from: number; to: number }, b: typeof a) => a.from <= b.to && b.from <= a.to;

/** Whether the operator has removed a line. An edit that the text has forgotten changes nothing. */
function isRemoved(line: Live, edits: PlacedEdit[]): boolean | undefined {
  const own = edits.filter((edit) => overlap(edit, line.origin));
  return own.length > 0 ? own.some(({ text }) => text === '') || undefined : line.isRemoved;
}

/** What becomes of a line that the show does not let through any more. */
function dismiss(line: Live, parts: Passing[], isCovered: boolean): Live {
  const firstFinal = parts.find((part) => !isOpen(part));
  const hasScrolledAway = firstFinal && !line.open && line.origin.to < firstPlaceOf(firstFinal);
  if (hasScrolledAway || (line.open && isCovered) || !line.said || line.hasLeft) return line;
  const livesOn = line.open || parts.some((part) => overlap(locate(part, line.origin.tracker), line.origin));
  // Otherwise a person has deleted it from the history, or emptied that.
  return livesOn ? { ...line, text: '', said: '' } : { ...line, hasLeft: true };
}

/** The record's line for each part. A line's first word may have changed its place. */
function match(lines: Live[], parts: Passing[]): (Live | undefined)[] {
  const byLine = new Map<number, Live[]>();
  for (const line of lines) byLine.set(line.origin.line, [...(byLine.get(line.origin.line) ?? []), line]);
  const exact = parts.map((part) =>
    byLine.get(part.id)?.find(({ origin }) => origin.from === firstPlaceOf(part)),
  );
  return parts.map((part, index) => {
    const first = parts[index - 1]?.id === part.id ? undefined : byLine.get(part.id)?.[0];
    return exact[index] ?? (exact.includes(first) ? undefined : first);
  });
}

/** Gives a function that says when each of a line's places was first let through. */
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
  const findTimes = createWordClock();
  /** The part that each line was last made from. */
  const madeFrom = new WeakMap<AiredLine, Passing>();
  let last: Step | undefined;

  function update(known: Live | undefined, part: Passing, text: string, step: Step): Live {
    const origin = locate(part, tracker);
    const times = known && !known.open ? known.times : findTimes(part, step.now);
    const time = known?.time ?? times?.[0] ?? step.now;
    const updated = {
      id: known?.id ?? step.newId(),
      ...reword(known, part.text, text),
      time,
      times: times?.some((each) => each !== time) ? times : undefined,
      clear: step.clear,
      origin,
      open: isOpen(part) || undefined,
      isOld: (known ? known.isOld && origin.to <= known.origin.to : origin.to <= oldUpTo) || undefined,
    };
    const line = known && sameJson(known, updated) ? known : updated;
    madeFrom.set(line, part);
    return line;
  }

  function isAsMade(line: Live | undefined, part: Passing): boolean {
    const made = line && madeFrom.get(line);
    return made?.text === part.text && sameJson(made.places, part.places) && isOpen(made) === isOpen(part);
  }

  /**
   * Each part's line. Under a cover nothing is added, and the line that was in progress stays as far as it had aired.
   * Those well before the first change stay as they are.
   */
  function updateAll(known: (Live | undefined)[], parts: Passing[], passage: Passage, step: Step) {
    const changed = parts.findIndex((part, index) => !isAsMade(known[index], part));
    const first = step.corrector === last?.corrector ? (changed < 0 ? parts.length : changed) : 0;
    const start = Math.max(0, first - 2 * CONTEXT_LINES);
    const words = parts.slice(start).map(({ text }) => text);
    const texts = step.corrector.correct(words, start === 0 ? passage.before : '');
    return parts.map((part, index) => {
      const line = known[index];
      const stays = index < first - CONTEXT_LINES || (step.isCovered && (!line || line.open));
      return stays ? line : update(line, part, texts[index - start] ?? '', step);
    });
  }

  /** A line that is no part of what the show lets through now. */
  function updateAbsent(line: AiredLine, parts: Passing[], edits: PlacedEdit[], step: Step): AiredLine {
    if (!isLive(line) || line.origin.tracker !== tracker) return line;
    const removed = isRemoved(line, edits);
    const stays = removed || line.origin.isSealed || line.clear !== step.clear;
    const left = stays ? line : dismiss(line, parts, step.isCovered);
    return left.isRemoved === removed ? left : { ...left, isRemoved: removed };
  }

  return (before: AiredLine[], passage: Passage, step: Step): AiredLine[] => {
    const isOwn = (line: AiredLine): line is Live =>
      line.origin?.tracker === tracker && line.clear === step.clear;
    const found = last ? before : findAgain(before, listParts(passage.lines, lang), tracker, step.clear);
    const { lines, rest } = followWindows(found, passage.lines, isOwn);
    const parts = listParts(rest, lang);
    const known = match(
      lines.filter(isOwn).filter(({ origin }) => !origin.isSealed),
      parts,
    );
    const updated = updateAll(known, parts, passage, step);
    last = step;

    const indexes = new Map<AiredLine | undefined, number>(known.map((line, index) => [line, index]));
    const firstPlace = Math.min(...lines.filter(isLive).map(({ origin }) => origin.from));
    const edits = passage.edits.filter(({ to }) => to >= firstPlace);
    const all: AiredLine[] = [];
    /** The new lines just before a part. Before a known one, they have been put back, and take its time. */
    function addNewBefore(index: number, retime: (line: Live) => Live) {
      let start = index;
      while (start > 0 && !known[start - 1]) start--;
      for (const line of updated.slice(start, index)) if (line) all.push(retime(line));
    }
    for (const line of lines) {
      const index = indexes.get(line);
      if (index !== undefined)
        addNewBefore(index, (each) => ({ ...each, time: line.time, times: undefined }));
      all.push((index !== undefined && updated[index]) || updateAbsent(line, parts, edits, step));
    }
    const time = findLastTime(all);
    addNewBefore(parts.length, (line) => (line.time < time ? { ...line, time } : line));
    return all;
  };
}
