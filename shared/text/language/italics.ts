// A cue's italics. A script writes them `<i>…</i>`. On their way to the outputs they are two characters that
// Unicode keeps for internal use, so that a `<i>` in live text stays text. Below, a `tagged` text has the first
// form and a `marked` text the second.

const OPEN = '\ufdd0';
const CLOSE = '\ufdd1';
const MARKS = /([\ufdd0\ufdd1])/;

/** The ranges of characters that are in italics. `end` is excluded. */
export type Italics = [start: number, end: number][];

/** A text without its marks, and whether each of its characters is in italics. */
function parseMarks(marked: string) {
  let isItalic = false;
  let text = '';
  const flags: boolean[] = [];
  for (const part of marked.split(MARKS)) {
    if (MARKS.test(part)) isItalic = part === OPEN;
    else {
      text += part;
      flags.push(...new Array<boolean>(part.length).fill(isItalic));
    }
  }
  return { text, flags };
}

/** Puts marks around the flagged characters. Each row opens and closes its own italics. */
function insertMarks(text: string, flags: boolean[]): string {
  const isItalic = (at: number) => flags[at] === true && at < text.length && text[at] !== '\n';
  function chooseMark(at: number) {
    if (isItalic(at) === isItalic(at - 1)) return '';
    return isItalic(at) ? OPEN : CLOSE;
  }
  return Array.from({ length: text.length + 1 }, (_, at) => chooseMark(at) + (text[at] ?? '')).join('');
}

export const stripItalics = (marked: string) => marked.replace(/[\ufdd0\ufdd1]/g, '');

/** Makes each row open and close its own italics again, after a text has been wrapped or cut. */
export function balanceItalics(marked: string): string {
  if (!MARKS.test(marked)) return marked;
  const { text, flags } = parseMarks(marked);
  return insertMarks(text, flags);
}

export const markItalics = (tagged: string) =>
  balanceItalics(tagged.replace(/<i>/gi, OPEN).replace(/<\/i>/gi, CLOSE));
export const tagItalics = (marked: string) =>
  balanceItalics(marked).replaceAll(OPEN, '<i>').replaceAll(CLOSE, '</i>');
export const stripItalicTags = (tagged: string) => tagged.replace(/<\/?i>/gi, '');

/** Puts a row's italics back on its `corrected` text. Each edge moves as the text before it grows or shrinks. */
export function carryItalics(marked: string, corrected: string, correct: (text: string) => string): string {
  const { text, italics } = splitItalics(marked);
  if (!italics) return corrected;
  const moveEdge = (edge: number) => {
    const head = text.slice(0, edge).trimEnd();
    return edge - head.length + correct(head).length;
  };
  const moved = italics.map(([start, end]) => ({ start: moveEdge(start), end: moveEdge(end) }));
  const flags = Array.from({ length: corrected.length }, (_, at) =>
    moved.some(({ start, end }) => start <= at && at < end),
  );
  return insertMarks(corrected, flags);
}

export function splitItalics(marked: string): { text: string; italics?: Italics } {
  if (!MARKS.test(marked)) return { text: marked };
  const { text, flags } = parseMarks(marked);
  const starts = flags.flatMap((flag, at) => (flag && !flags[at - 1] ? at : []));
  return { text, italics: starts.map((start) => [start, [...flags, false].indexOf(false, start)]) };
}

/** A text from its character `from` on, in runs that are in italics or not. */
export function listRuns(
  text: string,
  italics: Italics = [],
  from = 0,
): { text: string; isItalic: boolean }[] {
  const edges = [0, ...italics.flat(), text.length].map((edge) => Math.max(edge, from));
  const runs = edges
    .slice(1)
    .map((end, at) => ({ text: text.slice(edges[at], end), isItalic: at % 2 === 1 }));
  return runs.filter((run) => run.text !== '');
}
