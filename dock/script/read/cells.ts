// Splits a table with d3-dsv, once the quotation marks that open a speech are told from those round a cell.
import { dsvFormat } from 'd3-dsv';

const quote = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
const isQuoted = (cell: string) => /^"(?:[^"]|"")*"$/.test(cell);
/** Between tabs, a spreadsheet only quotes a cell that holds a line break, a tab or a quote, unless it quotes them all. */
const needsQuotes = (cell: string) => /["\n\t]/.test(cell.slice(1, -1));

/** `forbidden` is what a quoted cell cannot hold. */
const matchCells = (separator: string, forbidden: string) =>
  new RegExp(`"[^"${forbidden}]*(?:""[^"${forbidden}]*)*"(?=[${separator}\\n]|$)|[^${separator}\\n]+`, 'g');

function split(text: string, separator: string, forbidden: string): string[][] {
  const cells = matchCells(separator, forbidden);
  const quotesAll =
    separator !== '\t' || text.match(cells)?.every((cell) => isQuoted(cell) || !/\p{L}/u.test(cell));
  const isText = (cell: string) =>
    cell.startsWith('"') && !(isQuoted(cell) && (quotesAll || needsQuotes(cell)));
  return dsvFormat(separator).parseRows(text.replace(cells, (cell) => (isText(cell) ? quote(cell) : cell)));
}

const countWidths = (rows: string[][]) =>
  new Set(rows.map(({ length }) => length).filter((length) => length > 1)).size;

export function splitCells(text: string, separator: string): string[][] {
  // A quotation that runs over two rows looks like a cell of two lines, but leaves the table uneven.
  const readings = (separator === '\t' ? ['\t', '\t\n', '\n'] : ['\t']).map((each) =>
    split(text, separator, each),
  );
  return readings.sort((a, b) => countWidths(a) - countWidths(b))[0] ?? [];
}

/** Whether a text with no separator is one column of a spreadsheet, by the way that some cell is quoted. */
export const isColumn = (text: string) =>
  !text.includes('\t') &&
  (text.match(matchCells('\t', '\t')) ?? []).some((cell) => isQuoted(cell) && needsQuotes(cell));
