// The last stage of closed captions. They replace one another whole, and each stays until it has been read.
import { sameJson } from '../../base/json';
import { findLastIndex, lastOf } from '../../base/lists';
import { findLastChange } from '../../lines/text';
import { wasInFirstRead } from '../../lines/tracker';
import type { Corrector } from '../../show/glossary/glossary';
import type { ReleasedText } from '../../show/picture/language-track';
import type { PacedSelection } from '../../show/picture/paced-selection';
import type { ShownLine } from '../../show/picture/selection';
import { createDraftGate } from './draft-gate';
import { readingMs } from './layout';
import { type CaptionWords, chooseNextCaption, renderCaptions, type WaitingLine } from './next-caption';
import { createSentWords } from './sent-words';

/** How long a growing line has to fill a caption. */
const GATHER_MS = 2000;
/** With this many words waiting, captions go faster. */
const HURRY = { words: 20, factor: 1.6 };
/** Words that are this much older than the newest are given up. */
const TOO_LATE_MS = 60_000;
/** Of the text that is there at the start, only the last line goes out, and no more of it than this. */
const FIRST_WORDS = 40;

interface ShownCaption {
  words: CaptionWords;
  /** What edits, clears and silences left of the words when they went out. */
  remainingTexts: string[];
  /** Which of their captions shows, if the glossary has made several of them. */
  index: number;
  since: number;
}

const listRemaining = ({ parts }: CaptionWords, released: ReleasedText) =>
  released.filterRemaining(parts.map(({ part }) => part)).map(({ text }) => text);

function toCaptionLine({ words, since }: ShownCaption, text: string): ShownLine {
  const places = words.parts.flatMap(({ part }) => part.places);
  return { id: String(since), text, rightToLeft: false, places: [Math.min(...places), Math.max(...places)] };
}

export function createCaptionSelection(): PacedSelection {
  let sent = createSentWords();
  const gateDrafts = createDraftGate();
  let tracker: string | undefined;
  let shown: ShownCaption | undefined;
  let shownAt = Number.NEGATIVE_INFINITY;
  let waitingSince: number | undefined;

  function listWaiting({ lines, textAbove }: ReleasedText, isNewText: boolean): WaitingLine[] {
    const tooOld = findLastChange(lines) - TOO_LATE_MS;
    return lines.flatMap((line, index) => {
      const { length } = line.places;
      const wordsToSpare = line === lastOf(lines) ? FIRST_WORDS : 0;
      const oldCount = isNewText || wasInFirstRead(line) ? length - wordsToSpare : 0;
      if (oldCount > sent.countSent(line)) sent.markSent(line, oldCount);
      const start = Math.max(sent.countSent(line), findLastIndex(line.times, (time) => time < tooOld) + 1);
      return start < length ? { line, start, textAbove: lines[index - 1]?.text ?? textAbove } : [];
    });
  }

  /** The operator has acted on what is showing: it leaves at once, and what is left of it goes out again. */
  function withdraw({ parts }: CaptionWords, released: ReleasedText) {
    for (const { part } of parts) {
      const line = released.lines.find(({ id }) => id === part.id);
      sent.forget(line && released.isEdited(line) ? line : part);
    }
    shown = undefined;
  }

  /** The caption on screen, when it will have been read, and whether its words make another. */
  function inspectCaption(corrector: Corrector, pace: number, now: number) {
    const captions = shown ? renderCaptions(shown.words, corrector) : [];
    const text = captions[Math.min(shown?.index ?? 0, captions.length - 1)];
    const readAt = shown && text ? shown.since + readingMs(text, pace) : now;
    return { text, readAt, hasMore: shown !== undefined && shown.index + 1 < captions.length };
  }

  /** Replaces a caption that has been read, or takes it off once its line is over. Returns `false` if it stays. */
  function replaceCaption(
    released: ReleasedText,
    waiting: WaitingLine[],
    corrector: Corrector,
    now: number,
  ): boolean {
    const next = chooseNextCaption(waiting, corrector);
    if (next && (next.isReady || now >= (waitingSince ?? now) + GATHER_MS)) {
      for (const { line, end } of next.words.parts) sent.markSent(line, end);
      shown = {
        words: next.words,
        remainingTexts: listRemaining(next.words, released),
        index: 0,
        since: now,
      };
      waitingSince = undefined;
      return true;
    }
    const last = released.lines.find(({ id }) => id === lastOf(shown?.words.parts ?? [])?.line.id);
    const isLineOver = last?.isOver || released.lines.every(({ isOver }) => isOver);
    if (!shown || next || !isLineOver) return false;
    shown = undefined;
    return true;
  }

  return {
    shownAt: () => shownAt,

    select(released, corrector, _ruler, pace) {
      const now = performance.now();
      const isNewText = released.tracker !== tracker;
      if (isNewText) {
        tracker = released.tracker;
        sent = createSentWords();
        shown = undefined;
      }
      if (shown && !sameJson(shown.remainingTexts, listRemaining(shown.words, released)))
        withdraw(shown.words, released);

      // Each turn moves on by one caption, until it comes to one that must stay.
      for (;;) {
        const allWaiting = listWaiting(released, isNewText);
        const { lines: waiting, opensAt } = gateDrafts(allWaiting, released, now);
        const wordCount = waiting.reduce((sum, { line, start }) => sum + line.places.length - start, 0);
        waitingSince = wordCount > 0 ? (waitingSince ?? now) : undefined;
        const actualPace = wordCount > HURRY.words ? pace * HURRY.factor : pace;
        const { text, readAt, hasMore } = inspectCaption(corrector, actualPace, now);
        const isRead = now >= readAt;
        if (isRead && shown && hasMore) {
          shown = { ...shown, index: shown.index + 1, since: now };
          continue;
        }
        if (isRead && replaceCaption(released, waiting, corrector, now)) continue;

        const isAllShown = allWaiting.length === 0 && !hasMore;
        shownAt = isAllShown ? (shown?.since ?? Math.min(shownAt, now)) : Number.POSITIVE_INFINITY;
        const changesAt = isRead ? (waitingSince ?? Number.POSITIVE_INFINITY) + GATHER_MS : readAt;
        const lines = shown && text ? [toCaptionLine(shown, text)] : [];
        return { lines, stableForMs: Math.min(changesAt, opensAt) - now, lateMs: 0 };
      }
    },
  };
}
