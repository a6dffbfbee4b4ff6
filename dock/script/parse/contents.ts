// Tells from a column's cells what the column holds, whatever its header says.
import type { Cue } from '../../../shared/settings/schema';

const TIME = /^(?:(\d{1,3}):)?([0-5]?\d):([0-5]\d)(?:[.,](\d{1,3}))?$/;
/** A cue's number, such as `12`, `12a`, `Q 3.5` or `7 bis`. */
const NUMBER = /^\p{Lu}{0,2} ?\d{1,5}(?:[.,-]\d{1,3})? ?(?:\p{L}{1,2}|bis|ter)?\.?$/u;
const SECTION =
  /^(?:(?:premi[eè]re?|deuxi[eè]me|seconde?|troisi[eè]me|quatri[eè]me|cinqui[eè]me|\d+(?:e|er|re|ère|ème|\.)?) )?(?:acte?|acto|atto|akt|sc[eè]ne|scena|escena|szene|tableau|bild|partie|part|chapitre|prologue|[eé]pilogue|ouverture|entracte)(?![\p{L}’'])/iu;
const DIRECTION = /^(?:noir|black-? ?out|(?:acte?|sc[eè]ne) (?:[ivx]+|\d+))$/i;
/** The last cue lasts this long if the table gives it no end. */
const LAST_CUE_MS = 5000;

export const isTime = (cell: string) => TIME.test(cell);
export const isNumber = (cell: string) => NUMBER.test(cell);
/** Whether a cell starts like the heading of an act or a scene: `ACTE II`, `Scène 3 : le jardin`. */
export const isSection = (cell: string) => cell.length <= 80 && SECTION.test(cell);
/** Whether a whole cell looks like a stage direction: `NOIR`, `ACTE II`. It is stricter, as it is tried on speech. */
export const isDirection = (cell: string) => DIRECTION.test(cell);

/** Whether four in five of the filled cells pass the test, since a few may be mistyped. */
export function isMostly(cells: string[], test: (cell: string) => boolean): boolean {
  const filled = cells.filter(Boolean);
  return filled.length > 0 && filled.filter(test).length >= 0.8 * filled.length;
}

/** Speakers' names are short, and they are either in capitals or often repeated. */
export function isSpeakerColumn(texts: string[]): boolean {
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

/**
 * Gives each row its start and end. `endCells` may hold ends or durations, and a row with neither ends when
 * the next one starts. If a row's times are missing or out of order, there are none, and `badRow` is its index.
 */
export function parseTimes(
  startCells: string[],
  endCells: string[] = [],
): { times: Pick<Cue, 'start' | 'end'>[]; badRow?: number } {
  const starts = startCells.map(parseTime);
  const badStart = starts.findIndex((start, at) => start === undefined || start < (starts[at - 1] ?? 0));
  if (badStart >= 0) return { times: [], badRow: badStart };

  const ends = endCells.map(parseTime);
  const earlyEnds = ends.filter((end, at) => end !== undefined && end < (starts[at] ?? 0));
  const areDurations = earlyEnds.length >= ends.length / 2;
  const times = starts.map((start = 0, at) => {
    const end = ends[at];
    if (end === undefined) return { start, end: starts[at + 1] ?? start + LAST_CUE_MS };
    return { start, end: areDurations ? start + end : end };
  });
  const badEnd = times.findIndex(({ start, end }) => end < start);
  return badEnd < 0 ? { times } : { times: [], badRow: badEnd };
}
