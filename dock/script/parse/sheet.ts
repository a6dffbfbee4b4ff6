// Turns the rows under a table's header into cues, with their numbers, their times and the headings of acts.
import type { ScriptCue } from '../../../shared/settings/script';
import { stripItalicTags } from '../../../shared/text/language/italics';
import { isDirection, isMostly, isNumber, isSection, isSpeakerColumn, isTime, parseTimes } from './contents';
import { classifyHeader, isNoteHeader, isNumberHeader } from './headers';
import type { Column, ParsedScript } from './parsed';

export interface SheetRow {
  cells: string[];
  /** The row's number in the spreadsheet, from 1. */
  number: number;
}

type ColumnTest = (column: number) => boolean;

const listCells = (rows: SheetRow[], column: number) => rows.map(({ cells }) => cells[column] ?? '');

const hasNoWords = (cells: string[]) =>
  isMostly(cells, (cell) => isTime(cell) || isNumber(cell)) || !cells.some((cell) => /\p{L}/u.test(cell));

/** Finds each column's language, from its header and its cells. `names` has an entry for every column. */
function describeColumns(names: string[], rows: SheetRow[], offered: string[]): Column[] {
  const headers = names.map((name) => classifyHeader(name, offered));
  const hasLanguages = headers.some(({ kind }) => kind === 'language');
  const columns = headers.map((header, at): Column => {
    const name = names[at] || undefined;
    if (header.kind === 'language') return { name, lang: header.lang };
    const isAside = header.kind === 'aside' || (header.kind === 'unknown' && hasLanguages);
    return { name, lang: isAside || hasNoWords(listCells(rows, at)) ? null : undefined };
  });

  // The first column of words may name the speakers, unless all the others look the same.
  const [first = 0, ...others] = [...columns.keys()].filter((at) => columns[at]?.lang !== null);
  const hasSpeakers = (at: number) => isSpeakerColumn(listCells(rows, at));
  const startsWithSpeakers =
    headers[first]?.kind === 'unknown' && hasSpeakers(first) && !others.every(hasSpeakers);
  return columns.map((column, at) =>
    startsWithSpeakers && at === first ? { ...column, lang: null } : column,
  );
}

/** A row that only says `ACTE II` is a heading, unless it says so in a column that is shown. */
function findHeading({ cells }: SheetRow, isShown: ColumnTest): string | undefined {
  const [column, ...others] = [...cells.keys()].filter((at) => cells[at]);
  if (column === undefined || others.length > 0 || isShown(column)) return undefined;
  const text = stripItalicTags(cells[column] ?? '');
  return isSection(text) ? text : undefined;
}

/** Moves each heading onto the row that follows it. `trailingHeadings` are those that no row follows. */
function attachHeadings(body: SheetRow[], isShown: ColumnTest) {
  const rows: (SheetRow & { heading?: string })[] = [];
  let headings: string[] = [];
  for (const row of body) {
    const heading = findHeading(row, isShown);
    if (heading) {
      headings.push(heading);
    } else {
      rows.push({ ...row, heading: headings.join('\n') || undefined });
      headings = [];
    }
  }
  return { rows, trailingHeadings: headings };
}

/** Finds, among the columns that are not shown, that of the cues' numbers and those of their starts and ends. */
function findNumberAndTimeColumns(asideColumns: number[], names: string[], rows: SheetRow[]) {
  const candidates = asideColumns.filter((at) => !isNoteHeader(names[at] ?? ''));
  const numberColumn =
    candidates.find((at) => isNumberHeader(names[at] ?? '')) ??
    candidates.find((at) => isMostly(listCells(rows, at), isNumber));
  const timeColumns = candidates.filter((at) => at !== numberColumn && isMostly(listCells(rows, at), isTime));
  return { numberColumn, timeColumns: timeColumns.slice(0, 2) };
}

/** In a column that is shown, `NOIR` or `ACTE II` may be a title for the audience, or a mistake. */
function warnOfDirection({ cells, number }: SheetRow, isShown: ColumnTest): string[] {
  const found = cells.find((cell, at) => isShown(at) && isDirection(cell));
  return found
    ? [`À la ligne ${number}, « ${found} » est dans une colonne de langue : ce texte s’affichera.`]
    : [];
}

/** `header` is empty for a table that has none. */
export function parseSheet(
  header: string[],
  body: SheetRow[],
  offered: string[],
): Omit<ParsedScript, 'kind'> {
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const names = Array.from({ length: width }, (_, at) => header[at] ?? '');
  // A row that may be a heading says nothing of what its column holds.
  const ordinaryRows = body.filter((row) => !findHeading(row, () => false));
  const columns = describeColumns(names, ordinaryRows, offered);
  const isShown = (at: number) => columns[at]?.lang !== null;
  const { rows, trailingHeadings } = attachHeadings(body, isShown);

  const filledColumns = [...names.keys()].filter((at) => listCells(rows, at).some(Boolean));
  const asideColumns = filledColumns.filter((at) => !isShown(at));
  const { numberColumn, timeColumns } = findNumberAndTimeColumns(asideColumns, names, rows);
  const [starts = [], ends] = timeColumns.map((at) => listCells(rows, at));
  const { times, badRow } = parseTimes(starts, ends);
  // Times that cannot be played stay in the notes.
  const takenColumns = badRow === undefined ? [numberColumn, ...timeColumns] : [numberColumn];
  const textColumns = filledColumns.filter((at) => !takenColumns.includes(at));

  const cues = rows.map(
    ({ cells, heading }, index): ScriptCue => ({
      texts: textColumns.map((at) => cells[at] ?? ''),
      number:
        numberColumn === undefined ? undefined : stripItalicTags(cells[numberColumn] ?? '') || undefined,
      heading,
      ...times[index],
    }),
  );
  const warnings = rows.flatMap((row) => warnOfDirection(row, isShown));
  if (badRow !== undefined)
    warnings.unshift(
      `Les temps de la ligne ${rows[badRow]?.number} manquent ou sont dans le désordre : la conduite ne se lira pas seule.`,
    );
  return { columns: textColumns.map((at) => columns[at] ?? {}), cues, skipped: trailingHeadings, warnings };
}
