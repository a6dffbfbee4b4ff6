// The last stage of closed captions. They replace one another whole, and each stays until it has been read.
import { sameJson } from '../../base/json';
import { findLastIndex, lastOf } from '../../base/lists';
import { lastChange } from '../../lines/text';
import { wasFound } from '../../lines/tracker';
import type { Corrector } from '../../show/glossary/glossary';
import type { Passage } from '../../show/picture/language-track';
import type { PacedSelection } from '../../show/picture/paced';
import type { ShownLine } from '../../show/picture/selection';
import { createDraftGate } from './draft-gate';
import { captionsIn, nextCaption, type Waiting, type Words } from './next-caption';
import { readingMs } from './pages';
import { createSentWords } from './sent-words';

/** How long a growing line has to fill a caption. */
const GATHER_MS = 2000;
/** With this many words waiting, captions go faster. */
const HURRY = { words: 20, factor: 1.6 };
/** Words that are this much older than the newest are given up. */
const TOO_LATE_MS = 60_000;
/** Of the text that is there at the start, only the last line goes out, and no more of it than this. */
const FIRST_WORDS = 40;

interface Shown {
  words: Words;
  /** What edits, clears and silences left of them then. */
  remaining: string[];
  page: number;
  since: number;
}

const remainingOf = ({ parts }: Words, passage: Passage) =>
  passage.remaining(parts.map(({ part }) => part)).map(({ text }) => text);

function toLine({ words, since }: Shown, text: string): ShownLine {
  const places = words.parts.flatMap(({ part }) => part.places);
  return { id: String(since), text, rightToLeft: false, places: [Math.min(...places), Math.max(...places)] };
}

export function createCaptionSelection(): PacedSelection {
  let sent = createSentWords();
  const gate = createDraftGate();
  let tracker: string | undefined;
  let shown: Shown | undefined;
  let shownAt = Number.NEGATIVE_INFINITY;
  let waitingSince: number | undefined;

  function waitingIn({ lines, before }: Passage, starts: boolean): Waiting[] {
    const tooOld = lastChange(lines) - TOO_LATE_MS;
    return lines.flatMap((line, index) => {
      const { length } = line.places;
      const old = starts || wasFound(line) ? length - (line === lastOf(lines) ? FIRST_WORDS : 0) : 0;
      if (old > sent.count(line)) sent.pass(line, old);
      const start = Math.max(sent.count(line), findLastIndex(line.times, (time) => time < tooOld) + 1);
      return start < length ? { line, start, above: lines[index - 1]?.text ?? before } : [];
    });
  }

  /** The operator has acted on what is showing: it leaves at once, and what is left of it goes out again. */
  function withdraw({ parts }: Words, passage: Passage) {
    for (const { part } of parts) {
      const line = passage.lines.find(({ id }) => id === part.id);
      sent.forget(line && passage.isEdited(line) ? line : part);
    }
    shown = undefined;
  }

  /** The caption on screen, when it will have been read, and whether its words make another. */
  function reading(corrector: Corrector, pace: number, now: number) {
    const pages = shown ? captionsIn(shown.words, corrector) : [];
    const text = pages[Math.min(shown?.page ?? 0, pages.length - 1)];
    const readAt = shown && text ? shown.since + readingMs(text, pace) : now;
    return { text, readAt, hasMore: shown !== undefined && shown.page + 1 < pages.length };
  }

  /** Replaces a caption that has been read. `false` if it stays. */
  function moveOn(passage: Passage, waiting: Waiting[], corrector: Corrector, now: number): boolean {
    const next = nextCaption(waiting, corrector);
    if (next && (next.isReady || now >= (waitingSince ?? now) + GATHER_MS)) {
      for (const { line, end } of next.words.parts) sent.pass(line, end);
      shown = { words: next.words, remaining: remainingOf(next.words, passage), page: 0, since: now };
      waitingSince = undefined;
      return true;
    }
    const last = passage.lines.find(({ id }) => id === lastOf(shown?.words.parts ?? [])?.line.id);
    if (!shown || next || !(last?.over || passage.lines.every(({ over }) => over))) return false;
    shown = undefined;
    return true;
  }

  return {
    shownAt: () => shownAt,

    select(passage, corrector, _ruler, pace) {
      const now = performance.now();
      const starts = passage.tracker !== tracker;
      if (starts) [tracker, sent, shown] = [passage.tracker, createSentWords(), undefined];
      if (shown && !sameJson(shown.remaining, remainingOf(shown.words, passage)))
        withdraw(shown.words, passage);

      for (;;) {
        const all = waitingIn(passage, starts);
        const { lines: waiting, opensAt } = gate(all, passage, now);
        const count = waiting.reduce((sum, { line, start }) => sum + line.places.length - start, 0);
        waitingSince = count > 0 ? (waitingSince ?? now) : undefined;
        const speed = count > HURRY.words ? pace * HURRY.factor : pace;
        const { text, readAt, hasMore } = reading(corrector, speed, now);
        if (now >= readAt && shown && hasMore) shown = { ...shown, page: shown.page + 1, since: now };
        else if (now < readAt || !moveOn(passage, waiting, corrector, now)) {
          shownAt =
            all.length > 0 || hasMore ? Number.POSITIVE_INFINITY : (shown?.since ?? Math.min(shownAt, now));
          const changesAt = now < readAt ? readAt : (waitingSince ?? Number.POSITIVE_INFINITY) + GATHER_MS;
          const lines = shown && text ? [toLine(shown, text)] : [];
          return { lines, stableForMs: Math.min(changesAt, opensAt) - now, lateMs: 0 };
        }
      }
    },
  };
}
