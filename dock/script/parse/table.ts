// Decides whether a text is a table, and finds its separator and its header. `sheet.ts` makes the cues.
import { splitCells } from './cells';
import { isMostly, isNumber, isSection, isTime } from './contents';
import { classifyHeader, type Header } from './headers';
import { type ParsedScript, tidyText } from './parsed';
import { parseSheet, type SheetRow } from './sheet';
import { unescapeFormula } from './write-table';

/** The header is looked for in this many filled rows. */
const TOP_ROWS = 8;
const MAX_COLUMNS = 60;

const countFilled = (cells: string[]) => cells.filter(Boolean).length;
/** A title has one filled cell. A wide row has more. */
const isWide = (cells: string[]) => countFilled(cells) > 1;

/** Whether a row names the columns. `Français, Françaises` names one language twice, so it is speech. */
function namesColumns(headers: Header[], allowsUnknown: boolean): boolean {
  if (headers.length < 2) return false;
  const languages = headers.filter((header) => header.kind === 'language');
  const distinctCount = new Set(languages.map(({ lang }) => lang)).size;
  const hasSureLanguage = languages.some(({ isSure }) => isSure);
  if (hasSureLanguage && distinctCount >= 2) return true;
  if (distinctCount < languages.length) return false;
  if (headers.some(({ kind }) => kind === 'unknown'))
    return allowsUnknown && hasSureLanguage && headers.length > 2;
  return hasSureLanguage || headers.some(({ kind }) => kind === 'text');
}

/** Whether a row has words at the top of a column of times, or of a first column of numbers. */
function labelsFigures(cells: string[], rowsBelow: string[][]): boolean {
  const rows = rowsBelow.filter(isWide);
  return cells.some((name, at) => {
    if (!/^[^\d.!?]{1,30}$/.test(name)) return false;
    const column = rows.map((row) => row[at] ?? '');
    return isMostly(column, isTime) || (at === 0 && rows.length > 1 && isMostly(column, isNumber));
  });
}

/** The index of the header row, or -1. The first wide row needs less proof than the others. */
function findHeaderRow(grid: string[][], separator: string, offered: string[]): number {
  const firstWide = grid.findIndex(isWide);
  return grid.slice(0, TOP_ROWS).findIndex((cells, index) => {
    const names = cells.filter(Boolean).slice(0, MAX_COLUMNS);
    const headers = names.map((name) => classifyHeader(name, offered));
    if (index !== firstWide) return namesColumns(headers, false);
    return namesColumns(headers, separator === '\t') || labelsFigures(cells, grid.slice(index + 1));
  });
}

/** Whether all rows but a title have as many cells. `Oui, merci` and `3,5` are prose, and not two cells. */
function isRegularGrid(text: string, grid: string[][], separator: string): boolean {
  const unquoted = text.replace(/"[^"]*"/g, '""');
  const isProse = unquoted.includes(`${separator} `) || (separator === ',' && /\d,\d/.test(unquoted));
  const body = grid[0]?.length === 1 ? grid.slice(1) : grid;
  if (isProse || body.length < 2) return false;
  return body.every(({ length }) => length === body[0]?.length) && body.some(isWide);
}

/** A word processor copies a list with a tab after each bullet or number. */
const isBulletList = (grid: string[][]) =>
  grid.every(
    ([bullet = '', ...rest]) =>
      rest.length === 0 || (rest.length === 1 && /^(?:[^\p{L}\d]|\w{1,2}[.)])$/u.test(bullet)),
  );

/** Whether rows that have no header are a table all the same. */
function looksLikeTable(text: string, grid: string[][], separator: string): boolean {
  if (separator === '\t') {
    const isMostlyTabbed = grid.filter(({ length }) => length > 1).length >= grid.length / 2;
    return isMostlyTabbed && grid.some(isWide) && !isBulletList(grid);
  }
  const startsWithTwoTimes = (cells: string[]) => cells.length > 2 && cells.slice(0, 2).every(isTime);
  return isRegularGrid(text, grid, separator) || grid.every(startsWithTwoTimes);
}

const startsWithTitle = (grid: string[][]) =>
  grid.findIndex(isWide) === 1 && grid.length > 2 && !isSection(grid[0]?.join('') ?? '');

function refuseExtraColumns(body: SheetRow[], header: string[] | undefined, separator: string) {
  // A comma or a semicolon in a text that is not quoted cuts its cell in two.
  const cutRow =
    header && separator !== '\t' && body.find(({ cells }) => cells.slice(header.length).some(Boolean));
  if (cutRow)
    throw new Error(
      `la ligne ${cutRow.number} a plus de colonnes que l’en-tête : mettez entre guillemets le texte qui contient « ${separator} »`,
    );
  if (body.some(({ cells }) => cells.slice(MAX_COLUMNS).some(Boolean)))
    throw new Error(`ce tableau a plus de ${MAX_COLUMNS} colonnes`);
}

function parseWithSeparator(text: string, separator: string, offered: string[]): ParsedScript | null {
  const rows = splitCells(text, separator)
    .map((cells, index) => ({ cells: cells.map(tidyText).map(unescapeFormula), number: index + 1 }))
    .filter(({ cells }) => cells.some(Boolean));
  const grid = rows.map(({ cells }) => cells);
  const headerRow = findHeaderRow(grid, separator, offered);
  const header = grid[headerRow];
  if (!header && !looksLikeTable(text, grid, separator)) return null;

  const bodyStart = !header && startsWithTitle(grid) ? 1 : headerRow + 1;
  const body = rows.slice(bodyStart);
  refuseExtraColumns(body, header, separator);
  const sheet = parseSheet(header ?? [], body, offered);
  const topRows = grid.slice(0, bodyStart).map((cells) => cells.filter(Boolean).join(' / '));
  return { ...sheet, kind: 'table', skipped: [...topRows, ...sheet.skipped] };
}

/** Gives `null` if the text is not a table. */
export function parseTable(pasted: string, offered: string[]): ParsedScript | null {
  // Excel may name its separator on a first line.
  const text = pasted.replace(/^sep=.(?=\n)/, '');
  for (const separator of ['\t', ';', ',']) {
    const table = text.includes(separator) ? parseWithSeparator(text, separator, offered) : null;
    if (table) return table;
  }
  return null;
}
