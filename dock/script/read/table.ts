// A spreadsheet's columns, one for each language.
import { splitCells } from './cells';
import { holds, isNumber, isSection, isTime } from './contents';
import { type Heading, headingOf } from './headings';
import { type Reading, tidy } from './reading';
import { readSheet } from './sheet';
import { unescapeFormula } from './table-text';

/** A header is within so many filled rows of the top. */
const TOP_ROWS = 8;
const MAX_COLUMNS = 60;

const filledIn = (cells: string[]) => cells.filter(Boolean).length;

/** `first` if no row above has two cells. A line such as `Français, Françaises` is no header. */
function isHeader(headings: Heading[], first: boolean, isTabbed: boolean): boolean {
  const languages = headings.flatMap((each) => (each.is === 'language' ? each : []));
  const distinct = new Set(languages.map(({ lang }) => lang)).size;
  const isSure = languages.some(({ sure }) => sure);
  if (headings.length < 2) return false;
  if (isSure && distinct >= 2) return true;
  if (headings.some(({ is }) => is === 'unknown'))
    return first && isTabbed && isSure && distinct === languages.length && headings.length > 2;
  const texts = headings.filter(({ is }) => is === 'text').length;
  return (isSure || texts > 0) && distinct === languages.length;
}

/** Whether every row has the same cells. In prose, a space follows a comma or a semicolon, or a figure does. */
function isRegular(text: string, rows: string[][], separator: string): boolean {
  const body = rows[0]?.length === 1 ? rows.slice(1) : rows;
  const bare = text.replace(/"[^"]*"/g, '""');
  const isProse = bare.includes(`${separator} `) || (separator === ',' && /\d,\d/.test(bare));
  return (
    !isProse &&
    body.length > 1 &&
    body.every(({ length }) => length > 1 && length === body[0]?.length) &&
    body.some((cells) => filledIn(cells) > 1)
  );
}

/** A word processor copies a list with a tab after each bullet. */
const isList = (rows: string[][]) =>
  rows.every(
    ([mark = '', ...rest]) =>
      rest.length === 0 || (rest.length === 1 && /^(?:[^\p{L}\d]|\w{1,2}[.)])$/u.test(mark)),
  );

/** Whether a row has words at the top of a column of times, or of a first column of numbers. */
function titlesFigures(cells: string[], below: string[][]): boolean {
  const rows = below.filter((row) => filledIn(row) > 1);
  const titles = (name: string, at: number, test: (cell: string) => boolean) =>
    /^[^\d.!?]{1,30}$/.test(name) &&
    holds(
      rows.map((row) => row[at] ?? ''),
      test,
    );
  return (
    filledIn(cells) > 1 &&
    cells.some(
      (name, at) => titles(name, at, isTime) || (at === 0 && rows.length > 1 && titles(name, at, isNumber)),
    )
  );
}

function readWith(text: string, separator: string, offered: string[]): Reading | null {
  const rows = splitCells(text, separator)
    .map((cells, index) => ({ cells: cells.map(tidy).map(unescapeFormula), number: index + 1 }))
    .filter(({ cells }) => filledIn(cells) > 0);
  const all = rows.map(({ cells }) => cells);
  const isTabbed = separator === '\t';
  const headingsOf = (cells: string[]) =>
    cells
      .filter(Boolean)
      .slice(0, MAX_COLUMNS)
      .map((cell) => headingOf(cell, offered));
  const firstWide = all.findIndex((cells) => filledIn(cells) > 1);
  const header = all
    .slice(0, TOP_ROWS)
    .findIndex(
      (cells, index) =>
        isHeader(headingsOf(cells), index === firstWide, isTabbed) ||
        (index === firstWide && titlesFigures(cells, all.slice(index + 1))),
    );
  const isTable = isTabbed
    ? firstWide >= 0 && !isList(all) && all.filter(({ length }) => length > 1).length * 2 >= all.length
    : isRegular(text, all, separator) ||
      all.every((cells) => cells.length > 2 && cells.slice(0, 2).every(isTime));
  if (header < 0 && !isTable) return null;

  const hasTitle = firstWide === 1 && all.length > 2 && !isSection(all[0]?.join('') ?? '');
  const start = header >= 0 ? header + 1 : hasTitle ? 1 : 0;
  const [names = [], body] = [all[header], all.slice(start)];
  const cut = rows
    .slice(start)
    .find(({ cells }) => header >= 0 && !isTabbed && filledIn(cells.slice(names.length)) > 0);
  if (cut)
    throw new Error(
      `la ligne ${cut.number} a plus de colonnes que l’en-tête : mettez entre guillemets le texte qui contient « ${separator} »`,
    );
  const width = body.reduce((most, cells) => Math.max(most, cells.map(Boolean).lastIndexOf(true) + 1), 0);
  if (width > MAX_COLUMNS) throw new Error(`ce tableau a plus de ${MAX_COLUMNS} colonnes`);
  const sheet = readSheet(names, rows.slice(start), offered);
  const top = all.slice(0, start).map((cells) => cells.filter(Boolean).join(' / '));
  return { ...sheet, kind: 'table', skipped: [...top, ...sheet.skipped] };
}

/** `null` if the text is no table. */
export function readTable(pasted: string, offered: string[]): Reading | null {
  // Excel may name its separator on a first line.
  const text = pasted.replace(/^sep=.(?=\n)/, '');
  for (const separator of ['\t', ';', ',']) {
    const reading = text.includes(separator) ? readWith(text, separator, offered) : null;
    if (reading) return reading;
  }
  return null;
}
