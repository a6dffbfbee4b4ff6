// Brings the record's live lines up to what the show lets through.
import { diffArrays } from 'diff';
import { sameJson } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { lastOf } from '../../base/lists';
import type { PlacedEdit } from '../../lines/edit';
import { countUpTo, firstPlaceOf, type Line, lastPlaceOf, withoutFirst } from '../../lines/line';
import { isPunctuated } from '../../lines/words';
import { isDraft, type Passing } from '../../show/drafts/drafts';
import type { Passage } from '../../show/picture/language-track';
import { splitIntoParts } from '../../show/take-back/parts';
import { shortName } from '../../sources/source';
import { type AiredLine, KEPT_LINES, reword, type Step } from './record';

/** A phrase of the glossary may be spread over so many lines. */
const CONTEXT_LINES = 4;
/** So many words' times are remembered: more than the longest line has. */
const KEPT_TIMES = LIMITS.lineLength;

type Live = AiredLine & Required<Pick<AiredLine, 'origin'>>;

const isLive = (line: AiredLine): line is Live => line.origin !== undefined;
const isOpen = (part: Passing) => isDraft(part) || (part.unfinished === true && !isPunctuated(part));
const losesItsStart = ({ slides, text }: Line) => slides || text.length > LIMITS.lineLength / 2;
/** The length limit may cut inside a word. */
const findWholeStart = (line: Line) => firstPlaceOf(line) + (line.slides ? 0 : 1);
const overlap = (a: { from: number; to: number }, b: typeof a) => a.from <= b.to && b.from <= a.to;
const locate = (part: Line, tracker: string) => ({
  tracker,
  line: part.id,
  from: firstPlaceOf(part),
  to: lastPlaceOf([part]),
});
const seal = (line: Live): Live => ({ ...line, open: undefined, origin: { ...line.origin, isSealed: true } });

function listParts(lines: Passing[], lang: string): Passing[] {
  return lines
    .filter(({ open, left }) => !(open && left))
    .flatMap((line) => splitIntoParts(line, lang))
    .slice(-KEPT_LINES / 2);
}

/** After a crash, a tracker finds its last lines again under other ids and places. Here, their words tell them. */
function findAgain(all: AiredLine[], parts: Passing[], tracker: string, clear: string): AiredLine[] {
  const lines = all.filter(isLive).filter((line) => line.clear === clear && line.said && !line.isRemoved);
  const finals = lines.filter(({ open }) => !open);
  const unmatched = { lines: [...finals], parts: [...parts] };
  const changed = new Map<AiredLine, AiredLine>();
  let lost: Live[] = [];
  const saidNow = parts.map(({ text }) => shortName(text));
  for (const { added, removed, count } of diffArrays(
    finals.map(({ said }) => said),
    saidNow,
  )) {
    const some = added ? [] : unmatched.lines.splice(0, count);
    const found = removed ? [] : unmatched.parts.splice(0, count);
    if (!added) lost = removed ? some : [];
    for (const [index, line] of some.entries()) {
      const part = found[index];
      if (part && !sameJson(line.origin, locate(part, tracker)))
        changed.set(line, { ...line, origin: locate(part, tracker) });
    }
  }
  // The last lines may have had ids that the tracker now gives to others.
  for (const line of lost) changed.set(line, { ...seal(line), hasLeft: line.hasLeft || line.isOld });
  for (const line of lines)
    if (line.open && line.origin.tracker !== tracker) {
      const isThere = saidNow.includes(line.said);
      changed.set(line, isThere ? { ...seal(line), text: '' } : seal(line));
    }
  return all.map((line) => changed.get(line) ?? line);
}

/** Whether the operator has removed a line. An edit that the text has forgotten changes nothing. */
function isRemoved(line: Live, edits: PlacedEdit[]): boolean | undefined {
  const own = edits.filter((edit) => overlap(edit, line.origin));
  return own.length > 0 ? own.some(({ text }) => text === '') || undefined : line.isRemoved;
}

/** `oldUpTo` is the last place of what the text held before the record followed it. */
export function createLiveRecorder(tracker: string, lang: string, oldUpTo: number) {
  /** When each place was first let through. */
  const airedAt = new Map<number, number>();
  let last: Step | undefined;

  function findTimes({ places }: Line, now: number): number[] {
    for (const place of places) if (!airedAt.has(place)) airedAt.set(place, now);
    for (const place of airedAt.keys()) {
      if (airedAt.size <= KEPT_TIMES) break;
      airedAt.delete(place);
    }
    return places.map((place) => airedAt.get(place) ?? now);
  }

  const isOwn = (line: AiredLine, { clear }: Step): line is Live =>
    line.origin?.tracker === tracker && line.clear === clear;

  /** The words that leave a window or a very long line at its start stay as they aired, and the text goes on after them. */
  function followWindows(before: AiredLine[], texts: Passing[], step: Step) {
    const starts = new Map(texts.filter(losesItsStart).map((line) => [line.id, findWholeStart(line)]));
    const sealedUpTo = new Map<number, number>();
    const lines = before.map((line) => {
      if (!isOwn(line, step) || !line.said) return line;
      const { line: id, from, to, isSealed } = line.origin;
      if (!starts.has(id) || (!isSealed && from >= (starts.get(id) ?? 0))) return line;
      sealedUpTo.set(id, Math.max(to, sealedUpTo.get(id) ?? 0));
      return isSealed ? line : seal(line);
    });
    const rest = texts.flatMap((line) => withoutFirst(line, countUpTo(line, sealedUpTo.get(line.id) ?? 0)));
    return { lines, parts: listParts(rest, lang) };
  }

  /** The record's line for each part. A line's first word may have changed its place. */
  function match(lines: Live[], parts: Passing[]): (Live | undefined)[] {
    const byStart = new Map(lines.map((line) => [`${line.origin.line}:${line.origin.from}`, line]));
    const firsts = new Map([...lines].reverse().map((line) => [line.origin.line, line]));
    const exact = parts.map((part) => byStart.get(`${part.id}:${firstPlaceOf(part)}`));
    return parts.map((part, index) => {
      const first = parts[index - 1]?.id === part.id ? undefined : firsts.get(part.id);
      return exact[index] ?? (exact.includes(first) ? undefined : first);
    });
  }

  /** The parts through the glossary and the masks. Those well before the first change stay as they are. */
  function correct(parts: Passing[], known: (Live | undefined)[], before: string, { corrector }: Step) {
    const changed = parts.findIndex(({ text }, index) => known[index]?.said !== shortName(text));
    const first = corrector === last?.corrector ? (changed < 0 ? parts.length : changed) : 0;
    const start = Math.max(0, first - 2 * CONTEXT_LINES);
    const words = parts.slice(start).map(({ text }) => text);
    const texts = corrector.correct(words, start === 0 ? before : '');
    return known.map(
      (line, index) => (index < first - CONTEXT_LINES ? line?.text : texts[index - start]) ?? '',
    );
  }

  function update(known: Live | undefined, part: Passing, text: string, step: Step): Live {
    const origin = locate(part, tracker);
    const isTimed = known && !known.open;
    const times = isTimed ? known.times : findTimes(part, step.now);
    const time = known?.time ?? times?.[0] ?? step.now;
    const line = {
      id: known?.id ?? step.newId(),
      ...reword(known, part.text, text),
      time,
      times: times?.some((each) => each !== time) ? times : undefined,
      clear: step.clear,
      origin,
      open: isOpen(part) || undefined,
      isOld: (known ? known.isOld && origin.to <= known.origin.to : origin.to <= oldUpTo) || undefined,
    };
    return known && sameJson(known, line) ? known : line;
  }

  /** What becomes of a line that the show does not let through any more. */
  function dismiss(line: Live, parts: Passing[], isCovered: boolean): Live {
    const firstFinal = parts.find((part) => !isOpen(part));
    const hasScrolledAway = firstFinal && !line.open && line.origin.to < firstPlaceOf(firstFinal);
    if (hasScrolledAway || (line.open && isCovered) || !line.said) return line;
    const livesOn = line.open || parts.some((part) => overlap(locate(part, tracker), line.origin));
    // Otherwise a person has deleted it from the history, or emptied that.
    return livesOn ? { ...line, text: '', said: '' } : { ...line, hasLeft: true };
  }

  /** Under a cover nothing is added, and the line that was in progress stays as far as it had aired. */
  return (before: AiredLine[], passage: Passage, isCovered: boolean, step: Step): AiredLine[] => {
    const found = last ? before : findAgain(before, listParts(passage.lines, lang), tracker, step.clear);
    const { lines, parts } = followWindows(found, passage.lines, step);
    const followed = lines.filter((line) => isOwn(line, step)).filter(({ origin }) => !origin.isSealed);
    const known = match(followed, parts);
    const texts = correct(parts, known, passage.before, step);
    last = step;

    const next = new Map<AiredLine, AiredLine[]>();
    let added: Live[] = [];
    for (const [index, part] of parts.entries()) {
      const line = known[index];
      const isFrozen = isCovered && (!line || line.open);
      const updated = isFrozen ? line : update(line, part, texts[index] ?? '', step);
      if (!line || !updated) {
        added = added.concat(updated ?? []);
        continue;
      }
      // A line that is put back takes its place among those that have aired.
      const earlier = added.map((each) => ({ ...each, time: line.time, times: undefined }));
      next.set(line, [...earlier, updated]);
      added = [];
    }

    const firstPlace = Math.min(...lines.filter(isLive).map(({ origin }) => origin.from));
    const edits = passage.edits.filter(({ to }) => to >= firstPlace);
    const kept = lines.flatMap((line) => {
      const updated = next.get(line);
      if (updated || !isLive(line) || line.origin.tracker !== tracker) return updated ?? line;
      const removed = isRemoved(line, edits);
      const stays = removed || line.origin.isSealed || line.clear !== step.clear;
      const left = { ...(stays ? line : dismiss(line, parts, isCovered)), isRemoved: removed };
      return sameJson(left, line) ? line : left;
    });
    const time = lastOf(kept)?.time ?? 0;
    return [...kept, ...added.map((line) => (line.time < time ? { ...line, time } : line))];
  };
}
