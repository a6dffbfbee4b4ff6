// Finds which of the old lines each new row stands for. Words decide where they plainly do, as when
// two drafts merge or one splits, and order decides the rest.
import type { Row } from '../text/files/reading';
import { align, linesUp, type Pair, TELLING_WORDS } from './compare';
import { keepFirstWords, type Line, withoutFirstWords } from './line';
import { listWordKeys } from './words';

/** A row that holds words of a line, from that line's word `start` on. `line` and `row` are indexes. */
interface Link {
  line: number;
  row: number;
  start: number;
}

/** The words of several texts as one list. Each has the index of its text, and its own index in that text. */
const numberWords = (texts: string[][]) =>
  texts.flatMap((keys, owner) => keys.map((key, index) => ({ key, owner, index })));

/** Whether enough words to recognise a text follow one another on both sides. */
function hasTellingRun(pairs: Pair[]): boolean {
  const span = TELLING_WORDS - 1;
  return pairs.some(
    ([from, to], at) => pairs[at + span]?.[0] === from + span && pairs[at + span]?.[1] === to + span,
  );
}

/** The words that lines and rows have in common, grouped by line and row, in order. */
function groupCommonWords(lines: string[][], rows: string[][]) {
  const oldWords = numberWords(lines);
  const newWords = numberWords(rows);
  const groups = new Map<string, { line: number; row: number; pairs: Pair[] }>();
  for (const [from, to] of align(lines.flat(), rows.flat())) {
    const { owner: line = 0, index: oldIndex = 0 } = oldWords[from] ?? {};
    const { owner: row = 0, index: newIndex = 0 } = newWords[to] ?? {};
    const group = groups.get(`${line} ${row}`) ?? { line, row, pairs: [] };
    group.pairs.push([oldIndex, newIndex]);
    groups.set(`${line} ${row}`, group);
  }
  return [...groups.values()];
}

function findLinks(lines: Line[], rows: Row[]): Link[] {
  const lineKeys = lines.map(({ text }) => listWordKeys(text));
  const rowKeys = rows.map(({ text }) => listWordKeys(text));
  // A row that has exactly a line's words is that line alone. Their keys get a prefix, so that no other text matches them.
  for (const [line, row] of align(lineKeys.map(String), rowKeys.map(String))) {
    const prefixedKeys = (lineKeys[line] ?? []).map((key) => `=${key}`);
    lineKeys[line] = prefixedKeys;
    rowKeys[row] = prefixedKeys;
  }
  return groupCommonWords(lineKeys, rowKeys).flatMap(({ line, row, pairs }) => {
    const isPlain = linesUp(lineKeys[line] ?? [], rowKeys[row] ?? [], pairs.length) || hasTellingRun(pairs);
    const [from = 0, to = 0] = pairs[0] ?? [];
    // `start` only serves for the later parts of a split line. It is at least 1, so that the first part keeps a word.
    return isPlain ? { line, row, start: Math.max(1, from - to) } : [];
  });
}

/** The linked line, or the part of it that went into this row if it was split over several. */
function findLinkedPart(lines: Line[], links: Link[], link: Link): Line[] {
  const siblings = links.filter(({ line }) => line === link.line);
  const index = siblings.indexOf(link);
  const start = index === 0 ? 0 : link.start;
  const end = Math.max(start + 1, siblings[index + 1]?.start ?? Number.POSITIVE_INFINITY);
  const line = lines[link.line];
  return line ? keepFirstWords(line, end).flatMap((head) => withoutFirstWords(head, start)) : [];
}

/**
 * For each row, its origins: the lines, or parts of lines, of which it is the next version. A row that is
 * like no line takes the first one that is free and that it `mayReplace`. A new row has no origin.
 */
export function findOrigins(
  lines: Line[],
  rows: Row[],
  mayReplace: (line: Line, row: Row) => boolean,
): Line[][] {
  const links = findLinks(lines, rows);
  let firstFree = 0;
  return rows.map((row, rowIndex) => {
    const ownLinks = links.filter((link) => link.row === rowIndex);
    for (const link of ownLinks) firstFree = link.line + 1;
    if (ownLinks.length > 0) return ownLinks.flatMap((link) => findLinkedPart(lines, links, link));

    const nextLinked = links.find((link) => link.row > rowIndex)?.line;
    const replaced = lines.slice(firstFree, nextLinked).find((line) => mayReplace(line, row));
    if (!replaced) return [];
    firstFree = lines.indexOf(replaced) + 1;
    return [replaced];
  });
}
