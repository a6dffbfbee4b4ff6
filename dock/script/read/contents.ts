// What a table's column holds, whatever its header says.
import type { Cue } from '../../../shared/settings/schema';

const TIME = /^(?:(\d{1,3}):)?([0-5]?\d):([0-5]\d)(?:[.,](\d{1,3}))?$/;
const NUMBER = /^\p{Lu}{0,2} ?\d{1,5}(?:[.,-]\d{1,3})? ?(?:\p{L}{1,2}|bis|ter)?\.?$/u;
const SECTION =
  /^(?:(?:premi[eè]re?|deuxi[eè]me|seconde?|troisi[eè]me|quatri[eè]me|cinqui[eè]me|\d+(?:e|er|re|ère|ème|\.)?) )?(?:acte?|acto|atto|akt|sc[eè]ne|scena|escena|szene|tableau|bild|partie|part|chapitre|prologue|[eé]pilogue|ouverture|entracte)(?![\p{L}’'])/iu;
/** With no end given, the last cue stays this long. */
const LAST_CUE_MS = 5000;

export const isTime = (cell: string) => TIME.test(cell);
export const isNumber = (cell: string) => NUMBER.test(cell);
/** As `ACTE II` or `Scène 3`. */
export const isSection = (cell: string) => cell.length <= 80 && SECTION.test(cell);

/** Whether a column is made of such cells. A few may be mistyped. */
export function holds(cells: string[], test: (cell: string) => boolean): boolean {
  const filled = cells.filter(Boolean);
  return filled.length > 0 && filled.filter(test).length >= 0.8 * filled.length;
}

/** Speakers are named in capitals, or again and again. */
export function namesSpeakers(texts: string[]): boolean {
  const names = texts.filter(Boolean);
  if (names.some((name) => name.length > 24 || /[.!?…,]$/.test(name))) return false;
  return (
    names.every((name) => /^\p{Lu}[^\p{Ll}]{2,}$/u.test(name)) || new Set(names).size * 2 <= names.length
  );
}

function parseTime(cell = ''): number | undefined {
  const [whole, hours = 0, minutes, seconds, fraction = '0'] = TIME.exec(cell) ?? [];
  if (!whole) return undefined;
  return Math.round((Number(hours) * 3600 + Number(minutes) * 60 + Number(`${seconds}.${fraction}`)) * 1000);
}

/** Each row's times, or the index of the first row that has none to play by. A second column gives ends, or lengths. */
export function readTimes(
  startCells: string[],
  endCells: string[] = [],
): Pick<Cue, 'start' | 'end'>[] | number {
  const starts = startCells.map(parseTime);
  const bad = starts.findIndex((start, at) => start === undefined || start < (starts[at - 1] ?? 0));
  if (bad >= 0) return bad;
  const ends = endCells.map(parseTime);
  const areLengths =
    ends.filter((end, at) => end !== undefined && end < (starts[at] ?? 0)).length * 2 >= ends.length;
  const times = starts.map((start = 0, at) => {
    const given = ends[at];
    const end =
      given === undefined ? (starts[at + 1] ?? start + LAST_CUE_MS) : areLengths ? start + given : given;
    return { start, end };
  });
  const reversed = times.findIndex(({ start, end }) => end < start);
  return reversed < 0 ? times : reversed;
}
