import type { FileKind } from '../base/pages';
import type { FileState } from '../text/files/reading';
import type { PlacedEdit } from './edit';
import type { Covers } from './gaps';
import type { Line } from './line';

/** How far a text had got: its last place, and when it last changed. */
export interface Point {
  place: number;
  time: number;
}

export const START: Point = { place: 0, time: Number.MIN_SAFE_INTEGER };

/** What a tracker knows of one language at one moment. Every output starts from this. */
export interface Text {
  /** The tracker's name. Its ids, places and times mean nothing to another one. */
  tracker: string;
  lines: Line[];
  /** The last lines that have left the files. */
  gone: Line[];
  /** A draft that has just left its file, and is too short to wait on screen. A clear must still cover it. */
  awaited?: Line;
  /** The highest place that a word has had. */
  lastPlace: number;
  /** Set once the history has been seen to grow. */
  keepsHistory: boolean;
  /** Set once the writer has called a text a draft, as `POST /text` lets it. */
  namesDrafts?: boolean;
  files: Record<FileKind, { state: FileState; empty: boolean; detail?: string }>;
  /** Add this to one of the tracker's times to get it as `performance.now()`. */
  offset: number;
  /** When a tracker with no memory began: what it found then is of unknown age. */
  foundAt?: number;
  /** The page's last clear, if a server has placed it. */
  clear?: Point & { id: string };
  /** Set if the tracker is a server's. */
  served?: Served;
}

/** What a server knows of a page's text. */
interface Served {
  /** Whether it writes this text into the page's transcript. */
  recorded: boolean;
  covers?: Covers;
  /** The edits that the other page has made to it. */
  edits?: PlacedEdit[];
}

/** What is known of a text's writer. */
export type WriterTraits = Pick<Text, 'keepsHistory' | 'namesDrafts'>;

/** Whether a writer tells its finals from its drafts. */
export const endsItsLines = ({ keepsHistory, namesDrafts }: WriterTraits) =>
  keepsHistory || namesDrafts === true;

/** The lines that have left the files, then those that are there. */
export const listKnownLines = ({ gone, lines }: Text) => [...gone, ...lines];

/** The lines that are in the files, then the draft whose final is awaited. */
export const listPresentLines = ({ lines, awaited }: Text) => lines.concat(awaited ?? []);

/** When any of these lines last changed, on their tracker's clock. */
export const findLastChange = (lines: Line[]) =>
  lines.reduce((last, { changedAt }) => Math.max(last, changedAt), Number.NEGATIVE_INFINITY);

/** When a text last changed, as `performance.now()`. */
export const findLocalChangeTime = (text: Text) => findLastChange(listKnownLines(text)) + text.offset;
