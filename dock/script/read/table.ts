// A spreadsheet's columns, one for each language.
import { cellsOf } from './cells';
import { type Heading, headingOf } from './headings';
import { type Column, type Reading, tidy } from './reading';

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

/** Speakers are named in capitals, or again and again. */
function namesSpeakers(texts: string[]): boolean {
  const names = texts.filter(Boolean);
  if (names.some((name) => name.length > 24 || /[.!?…,]$/.test(name))) return false;
  return (
    names.every((name) => /^\p{Lu}[^\p{Ll}]{2,}$/u.test(name)) || new Set(names).size * 2 <= names.length
  );
}

function columnOf(name: string, texts: string[], offered: string[], hasLanguages: boolean): Column {
  const heading = headingOf(name, offered);
  if (heading.is === 'language') return { name, lang: heading.lang };
  const isAside =
    heading.is === 'aside' ||
    (heading.is === 'unknown' && hasLanguages) ||
    !texts.some((text) => /\p{L}/u.test(text));
  return { name: name || undefined, lang: isAside ? null : undefined };
}

function readWith(text: string, separator: string, offered: string[]): Reading | null {
  const rows = cellsOf(text, separator)
    .map((cells, index) => ({ cells: cells.map(tidy), number: index + 1 }))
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
    .findIndex((cells, index) => isHeader(headingsOf(cells), index === firstWide, isTabbed));
  const isTable = isTabbed
    ? firstWide >= 0 && !isList(all) && all.filter(({ length }) => length > 1).length * 2 >= all.length
    : isRegular(text, all, separator);
  if (header < 0 && !isTable) return null;

  const hasTitle = firstWide === 1 && all.length > 2;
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
  const used = Array.from({ length: width }, (_, index) => index).filter((index) =>
    body.some((cells) => cells[index]),
  );
  const hasLanguages = headingsOf(names).some(({ is }) => is === 'language');
  const textsIn = (index: number) => body.map((cells) => cells[index] ?? '');
  const columns = used.map((index) => columnOf(names[index] ?? '', textsIn(index), offered, hasLanguages));
  const [first, ...others] = used.filter((_, at) => columns[at]?.lang !== null);
  if (
    header < 0 &&
    first !== undefined &&
    namesSpeakers(textsIn(first)) &&
    others.some((index) => !namesSpeakers(textsIn(index)))
  )
    columns[used.indexOf(first)] = { lang: null };
  return {
    kind: 'table',
    columns,
    cues: body.map((cells) => ({ texts: used.map((index) => cells[index] ?? '') })),
    skipped: all.slice(0, start).map((cells) => cells.filter(Boolean).join(' / ')),
  };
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
