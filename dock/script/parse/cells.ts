// Splits a table into cells. d3-dsv does it, once the quotation marks of speech are told from those around a cell.
import { dsvFormat } from 'd3-dsv';

const quote = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
const isQuoted = (cell: string) => /^"(?:[^"]|"")*"$/.test(cell);
/** Between tabs, a spreadsheet only quotes a cell that holds a line break, a tab or a quote, unless it quotes them all. */
const needsQuotes = (cell: string) => /["\n\t]/.test(cell.slice(1, -1));

/** A pattern that matches each cell. A quoted cell cannot hold any of the `forbidden` characters. */
const createCellPattern = (separator: string, forbidden: string) =>
  new RegExp(`"[^"${forbidden}]*(?:""[^"${forbidden}]*)*"(?=[${separator}\\n]|$)|[^${separator}\\n]+`, 'g');

function splitRows(text: string, separator: string, forbidden: string): string[][] {
  const pattern = createCellPattern(separator, forbidden);
  const quotesFreely =
    separator !== '\t' || text.match(pattern)?.every((cell) => isQuoted(cell) || !/\p{L}/u.test(cell));
  const isQuotedBySpreadsheet = (cell: string) => isQuoted(cell) && (quotesFreely || needsQuotes(cell));
  // Speech such as `"Non", dit-il` is quoted once more, so that it keeps its marks.
  const protectSpeech = (cell: string) =>
    cell.startsWith('"') && !isQuotedBySpreadsheet(cell) ? quote(cell) : cell;
  return dsvFormat(separator).parseRows(text.replace(pattern, protectSpeech));
}

/** How many different widths the rows have, titles aside. */
const countWidths = (rows: string[][]) =>
  new Set(rows.map(({ length }) => length).filter((length) => length > 1)).size;

export function splitCells(text: string, separator: string): string[][] {
  // A quotation over two rows looks like one cell of two lines, so each rule is tried and the most even table wins.
  const rules = separator === '\t' ? ['\t', '\t\n', '\n'] : ['\t'];
  const tables = rules.map((forbidden) => splitRows(text, separator, forbidden));
  return tables.sort((a, b) => countWidths(a) - countWidths(b))[0] ?? [];
}

/** Whether a text with no tab is one column of a spreadsheet: some cell is quoted as a spreadsheet would do it. */
export const isSingleColumn = (text: string) =>
  !text.includes('\t') &&
  (text.match(createCellPattern('\t', '\t')) ?? []).some((cell) => isQuoted(cell) && needsQuotes(cell));
