// Where the browser has broken a line into rows.
import type { LineElement } from './line';

/** What belongs to the character before it. */
const JOINS_PREVIOUS = /^(?:[\p{Cs}\p{M} ]|\u200d)/u;

export function rowHeight({ element }: Pick<LineElement, 'element'>): number {
  const { lineHeight, fontSize } = getComputedStyle(element);
  return Number.parseFloat(lineHeight) || Number.parseFloat(fontSize) * 1.2;
}

export function rowCount(line: LineElement): number {
  return Math.max(1, Math.round(line.element.offsetHeight / rowHeight(line)));
}

function rangeFrom({ element }: LineElement, offset: number): Range {
  const range = document.createRange();
  range.selectNodeContents(element);
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let left = offset;
  for (let node = texts.nextNode(); node instanceof Text; node = texts.nextNode()) {
    if (left < node.length) {
      range.setStart(node, left);
      break;
    }
    left -= node.length;
  }
  return range;
}

/** The row, counted among those shown, that holds the character at `offset`. */
export function rowAt(line: LineElement, offset: number): number {
  const box = line.element.getBoundingClientRect();
  const rects = rangeFrom(line, offset).getClientRects();
  // The space at a row's end has a rectangle of no width.
  const first = Array.from(rects).find(({ width }) => width > 0);
  const rows = rowCount(line);
  return first ? Math.floor(((first.top + first.height / 2 - box.top) / box.height) * rows) : rows - 1;
}

/** The offset of the first character of a row. */
export function rowStart(line: LineElement, row: number): number {
  let [low, high] = [line.hidden, line.text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rowAt(line, middle) >= row) high = middle;
    else low = middle + 1;
  }
  while (JOINS_PREVIOUS.test(line.text.slice(low, low + 1))) low++;
  return low;
}

/** The left and right ends of the rows shown, in the viewport. */
export function extent(lines: LineElement[]): { left: number; right: number } {
  const rects = lines.flatMap((line) => Array.from(rangeFrom(line, 0).getClientRects()));
  const inked = rects.filter(({ width }) => width > 0);
  return {
    left: Math.min(...inked.map(({ left }) => left)),
    right: Math.max(...inked.map(({ right }) => right)),
  };
}
