// The test overlay's last stage: the last two sentences.
import { LIMITS } from '../../base/limits';
import type { Line } from '../../lines/line';
import { splitWords } from '../../lines/words';
import { splitSentences } from '../../text/language/sentences';
import type { Corrector } from '../glossary/glossary';
import { correctLastLines, type Selection, type ShownLine, toShownLine } from './selection';

/** Two sentences may be spread over many short lines. */
const SEARCHED_LINES = 60;

/** Groups the lines that follow on from one another. `Well, I wonder...` ends a sentence if a capital comes next. */
function splitRuns(lines: Line[]): Line[][] {
  const runs: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    const startsRun = lines[index - 1]?.trailsOff && !/^[^\p{L}\p{N}]*\p{Ll}/u.test(line.text);
    if (startsRun || index === 0) runs.push([line]);
    else runs[runs.length - 1]?.push(line);
  }
  return runs;
}

/** A sentence is named after the place of its first word, so it keeps its id as it grows. */
function findSentenceId(lines: Line[], offset: number): string {
  let start = offset;
  for (const { id, text, places } of lines) {
    if (start < text.length)
      return `${id}:${start === 0 ? 0 : places[splitWords(text.slice(0, start)).length]}`;
    start -= text.length + 1;
  }
  return '';
}

function listLastSentences(lines: Line[], lang: string): ShownLine[] {
  const whole = lines.map(({ text }) => text).join(' ');
  let end = whole.length;
  const last = splitSentences(whole.slice(-3 * LIMITS.lineLength), lang).slice(-2);
  return last
    .reverse()
    .map((text) => {
      end = whole.lastIndexOf(text, end - text.length);
      return toShownLine(findSentenceId(lines, end), text.slice(-LIMITS.lineLength), lang);
    })
    .reverse();
}

function findPair(lines: Line[], textAbove: string, corrector: Corrector, lang: string): ShownLine[] {
  const runs = splitRuns(correctLastLines({ lines, textAbove }, SEARCHED_LINES, corrector)).slice(-2);
  const [first, second] = runs.flatMap((run) => listLastSentences(run, lang)).slice(-2);
  if (!first || !second) return [];
  // Words that were reworded together share a place.
  return [first, first.id === second.id ? { ...second, id: `${second.id}+` } : second];
}

/** With fewer than two sentences, the pair on screen stays, and still obeys clears, silences and masks. */
export function selectSentencePair(lang: string): Selection {
  let lastWithPair = { lines: [] as Line[], textAbove: '' };
  return ({ lines, textAbove, filterRemaining }, corrector) => {
    const pair = findPair(lines, textAbove, corrector, lang);
    if (pair.length === 0)
      return findPair(filterRemaining(lastWithPair.lines), lastWithPair.textAbove, corrector, lang);
    lastWithPair = { lines, textAbove };
    return pair;
  };
}
