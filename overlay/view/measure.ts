// Where the browser has broken a line into rows.
import type { LineElement } from './line';

/** No row starts with one of these: half a surrogate pair, a combining mark, a space or a joiner. */
const JOINS_PREVIOUS = /^(?:[\p{Cs}\p{M} ]|\u200d)/u;

export function measureRowHeight({ element }: Pick<LineElement, 'element'>): number {
  const { lineHeight, fontSize } = getComputedStyle(element);
  return Number.parseFloat(lineHeight) || Number.parseFloat(fontSize) * 1.2;
}

export function countRows(line: LineElement): number {
  return Math.max(1, Math.round(line.element.offsetHeight / measureRowHeight(line)));
}

function createRangeFrom({ element }: LineElement, offset: number): Range {
  const range = document.createRange();
  range.selectNodeContents(element);
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let offsetInNode = offset;
  for (let node = texts.nextNode(); node instanceof Text; node = texts.nextNode()) {
    if (offsetInNode < node.length) {
      range.setStart(node, offsetInNode);
      break;
    }
    offsetInNode -= node.length;
  }
  return range;
}

/** The row, counted among those shown, that holds the character at `offset`. */
export function findRowAt(line: LineElement, offset: number): number {
  const box = line.element.getBoundingClientRect();
  const rects = createRangeFrom(line, offset).getClientRects();
  // The space at a row's end has a rectangle of no width.
  const first = Array.from(rects).find(({ width }) => width > 0);
  const rows = countRows(line);
  if (!first) return rows - 1;
  const middle = first.top + first.height / 2;
  return Math.floor(((middle - box.top) / box.height) * rows);
}

/** The offset of the first character of a row. */
export function findRowStart(line: LineElement, row: number): number {
  let low = line.hiddenCharacters;
  let high = line.text.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (findRowAt(line, middle) >= row) high = middle;
    else low = middle + 1;
  }
  while (JOINS_PREVIOUS.test(line.text.slice(low, low + 1))) low++;
  return low;
}

/** The left and right ends of the rows shown, in the viewport. */
export function measureRowEnds(lines: LineElement[]): { left: number; right: number } {
  const rects = lines.flatMap((line) => Array.from(createRangeFrom(line, 0).getClientRects()));
  const textRects = rects.filter(({ width }) => width > 0);
  return {
    left: Math.min(...textRects.map(({ left }) => left)),
    right: Math.max(...textRects.map(({ right }) => right)),
  };
}
