// What an overlay says of itself, so that the dock can show what the audience really sees.
import * as v from 'valibot';
import { FILE_STATES } from '../../text/files/reading';
import { variantSchema } from '../connection/variant';

export const LABEL_LENGTH = 200;
const label = v.pipe(v.string(), v.maxLength(LABEL_LENGTH));

/** What becomes of a page's closed captions. */
export const captionState = v.picklist([
  'sending',
  // OBS takes the captions, but its encoder may drop them.
  'encoder',
  // Another overlay sends them.
  'standby',
  'notStreaming',
  'noLink',
  // OBS answers with an error, other than that it is not streaming.
  'refused',
]);
export type CaptionState = v.InferOutput<typeof captionState>;
export const isSending = (state: CaptionState | undefined) => state === 'sending' || state === 'encoder';

export const reportSchema = v.object({
  page: v.picklist([1, 2]),
  variant: v.optional(variantSchema),
  /** Set if the preset that the overlay's variant names does not exist. */
  lacksLook: v.optional(v.boolean()),
  /** The font file that the overlay could not load. */
  missingFont: v.optional(label),
  hidden: v.boolean(),
  /** Whether the overlay is in no scene that OBS shows. */
  offScene: v.boolean(),
  /** What the overlay has to draw, whether or not it is hidden. */
  content: v.picklist(['text', 'message', 'cue', 'blank', 'nothing']),
  /** The number of the cue that it has reached. */
  cue: v.optional(v.number()),
  /** By how many seconds its pace is behind the text, if it is. */
  backlog: v.optional(v.number()),
  /** When its text last changed, as `performance.now()`. On the way to another page, this is an age. */
  changedAt: v.nullable(v.pipe(v.number(), v.finite())),
  /** Whether a server writes that text into the page's transcript. */
  recorded: v.boolean(),
  /** Set if it is up to the overlays to send the page's closed captions. */
  captions: v.optional(captionState),
  /** The files or OBS sources that the overlay reads, and the state of each. */
  reads: v.pipe(
    v.array(v.object({ lang: label, label, state: v.picklist(FILE_STATES), detail: v.optional(label) })),
    v.maxLength(4),
  ),
});

export type Report = v.InferOutput<typeof reportSchema>;

export const hasContent = ({ content }: Report) => content !== 'nothing' && content !== 'blank';

/**
 * Turns `changedAt` from a time into an age before a report is sent, and back once it is received, because no
 * two pages share a clock. One subtraction does both.
 */
export const swapTimeAndAge = (report: Report): Report => ({
  ...report,
  changedAt: report.changedAt === null ? null : Math.round(performance.now() - report.changedAt),
});
