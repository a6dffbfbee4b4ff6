// The rows under a table's header, as cues: their texts, their numbers and times, and the headings among them.
import type { ScriptCue } from '../../../shared/settings/script';
import { stripTags } from '../../../shared/text/language/italics';
import { holds, isNumber, isSection, isTime, namesSpeakers, readTimes } from './contents';
import { headingOf } from './headings';
import type { Column, Reading } from './reading';

export interface Row {
  cells: string[];
  /** In the sheet, from 1. */
  number: number;
}

const NUMBER_HEADER = /^(?:#|№|n[º°or]?\.?|num\p{L}*|cue|top|id)$/iu;
const DIRECTION = /^(?:noir|black-? ?out|(?:acte?|sc[eè]ne) (?:[ivx]+|\d+))$/i;
/** Notes stay notes, though they all be figures or times. */
const NOTE_HEADER = /^notes?$/i;

/** Each column's language, from its header and its cells. */
function describeColumns(names: string[], cells: string[][], offered: string[]): Column[] {
  const headings = names.map((name) => headingOf(name, offered));
  const hasLanguages = headings.some(({ is }) => is === 'language');
  const columns = headings.map((heading, at): Column => {
    const [name, own] = [names[at] || undefined, cells[at] ?? []];
    if (heading.is === 'language') return { name, lang: heading.lang };
    const isAside = heading.is === 'aside' || (heading.is === 'unknown' && hasLanguages);
    const hasNoWords =
      holds(own, (cell) => isTime(cell) || isNumber(cell)) || !own.some((cell) => /\p{L}/u.test(cell));
    return { name, lang: isAside || hasNoWords ? null : undefined };
  });
  const [first = 0, ...others] = [...columns.keys()].filter((at) => columns[at]?.lang !== null);
  const isSpeakers = (at: number) => namesSpeakers(cells[at] ?? []);
  const namesThem = headings[first]?.is === 'unknown' && isSpeakers(first) && !others.every(isSpeakers);
  return columns.map((column, at) => (namesThem && at === first ? { ...column, lang: null } : column));
}

/** A row that only says `ACTE II`, unless it does so in a language's column. */
function findHeading({ cells }: Row, isLanguage: (column: number) => boolean): string | undefined {
  const [column, ...others] = [...cells.keys()].filter((at) => cells[at]);
  const text = stripTags(cells[column ?? 0] ?? '');
  return column !== undefined && others.length === 0 && !isLanguage(column) && isSection(text)
    ? text
    : undefined;
}

/** In a language's column, `NOIR` or `ACTE II` may be a title for the audience, or a slip. */
function warnOfDirection({ cells, number }: Row, isLanguage: (column: number) => boolean): string[] {
  const found = cells.find((cell, at) => isLanguage(at) && DIRECTION.test(cell));
  return found
    ? [`À la ligne ${number}, « ${found} » est dans une colonne de langue : ce texte s’affichera.`]
    : [];
}

/** `names` is the header, or empty. */
export function readSheet(names: string[], body: Row[], offered: string[]): Omit<Reading, 'kind'> {
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const read = (rows: Row[], column: number) => rows.map(({ cells }) => cells[column] ?? '');
  const all = Array.from({ length: width }, (_, at) => at);
  const plainRows = body.filter((row) => !findHeading(row, () => false));
  const described = describeColumns(
    all.map((at) => names[at] ?? ''),
    all.map((at) => read(plainRows, at)),
    offered,
  );
  const isLanguage = (at: number) => described[at]?.lang !== null;

  const rows: (Row & { heading?: string })[] = [];
  let headings: string[] = [];
  for (const row of body) {
    const heading = findHeading(row, isLanguage);
    if (!heading) rows.push({ ...row, heading: headings.join('\n') || undefined });
    headings = heading ? [...headings, heading] : [];
  }

  const used = all.filter((at) => read(rows, at).some(Boolean));
  const aside = used.filter((at) => !isLanguage(at));
  const figures = aside.filter((at) => !NOTE_HEADER.test(names[at] ?? ''));
  const numbers =
    figures.find((at) => NUMBER_HEADER.test(names[at] ?? '')) ??
    figures.find((at) => holds(read(rows, at), isNumber));
  const clocks = figures.filter((at) => at !== numbers && holds(read(rows, at), isTime)).slice(0, 2);
  const [starts, ends] = clocks.map((at) => read(rows, at));
  const times = starts ? readTimes(starts, ends) : [];
  const isTimed = typeof times !== 'number';
  const kept = used.filter((at) => at !== numbers && !(isTimed && clocks.includes(at)));
  const cues = rows.map(
    ({ cells, heading }, index): ScriptCue => ({
      texts: kept.map((at) => cells[at] ?? ''),
      number: (numbers !== undefined && stripTags(cells[numbers] ?? '')) || undefined,
      heading,
      ...(isTimed && times[index]),
    }),
  );
  const badTimes = `Les temps de la ligne ${rows[Number(times)]?.number} manquent ou sont dans le désordre : la conduite ne se lira pas seule.`;
  const warnings = [
    ...(isTimed ? [] : [badTimes]),
    ...rows.flatMap((row) => warnOfDirection(row, isLanguage)),
  ];
  return { columns: kept.map((at) => described[at] ?? {}), cues, skipped: headings, warnings };
}
