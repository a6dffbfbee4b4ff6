/** One line of a file, cleaned. It has no identity yet: `shared/lines` gives it one. */
export interface Row {
  text: string;
  /** Where the row starts in its file, in bytes. */
  at: number;
  /** Set if the file stops in this row, with no line end: more of it may come. */
  unfinished?: true;
  /** Set if the row ended with the three dots that the cleaner removes. */
  trailsOff?: true;
}

/** `refused` is a non-OK answer other than 404. `fromFile` is an OBS text source that shows a file. */
export const FILE_STATES = [
  'pending',
  'unused',
  'found',
  'missing',
  'refused',
  'webpage',
  'tooLarge',
  'junk',
  'unreachable',
  'fromFile',
] as const;

export type FileState = (typeof FILE_STATES)[number];

/** What one read of a file gave. */
export interface Reading {
  state: FileState;
  /** The file's last rows. After `junk` or `unreachable`, those of the last good read. */
  rows: Row[];
  /** The byte at which the decoded part starts: 0 unless the file is long. */
  from: number;
  /** The file's size in bytes, less the padding at its end. */
  size: number;
  /** The status of a refusal, or the file that an OBS source shows. */
  detail?: string;
}

export const createEmptyReading = (state: FileState, detail?: string): Reading => ({
  state,
  rows: [],
  from: 0,
  size: 0,
  detail,
});

/** A failed read says nothing about the file, so the text on screen stays. */
export const hasFailed = (state: FileState) => state === 'junk' || state === 'unreachable';

function sameRows(a: Row[], b: Row[]): boolean {
  const isSame = (row: Row, other?: Row) =>
    row.text === other?.text && row.unfinished === other.unfinished && row.trailsOff === other.trailsOff;
  return a === b || (a.length === b.length && a.every((row, index) => isSame(row, b[index])));
}

export function sameReading(a: Reading, b: Reading): boolean {
  return a.state === b.state && a.detail === b.detail && a.size === b.size && sameRows(a.rows, b.rows);
}
