// The paths and the messages with which a Surtitre server pushes to its pages.
import * as v from 'valibot';
import { recordSchema } from '../../base/json';
import { placedEditSchema } from '../../lines/edit';
import { coversSchema } from '../../lines/gaps';
import { type Line, lineSchema } from '../../lines/line';
import { listKnownLines, type Text } from '../../lines/text';
import { language } from '../../settings/schema';
import { scriptSchema } from '../../settings/script';
import { editLogSchema } from '../../settings/script-edits';
import { FILE_STATES } from '../../text/files/reading';
import { captionState, reportSchema } from '../reports/report';

/** A page opens one socket for each subject, named in the query. It sends nothing but an overlay's report. */
export const PUSH_PATH = 'push';
/** A page whose socket is down polls this path for the text. */
export const LINES_PATH = 'lines';
/** A page whose socket is down polls this path for the script. The dock also posts scripts there. */
export const SCRIPT_PATH = 'script';
/** Where a captioner's software posts, as it would to Zoom or YouTube. */
export const CAPTIONER_PATH = 'closedcaption';
export const HEARTBEAT_MS = 3000;

const settingsOrNull = v.nullable(recordSchema);

export const settingsMessage = v.object({
  type: v.literal('settings'),
  settings: settingsOrNull,
  /** This number grows at each save. */
  revision: v.number(),
  /** This number changes whenever the list of presets does. */
  presets: v.number(),
});

export const presetMessage = v.object({
  type: v.literal('preset'),
  settings: settingsOrNull,
});

export const scriptMessage = v.object({
  type: v.literal('script'),
  /** The server's `Date.now()`. */
  clock: v.number(),
  revision: v.number(),
  /** The script as it was loaded, without its edits. A message that only gives the time or the edits omits it. */
  script: v.optional(v.nullable(scriptSchema)),
  edits: v.optional(v.nullable(editLogSchema)),
});

const packedLines = v.array(v.union([v.number(), lineSchema]));
const fileStatus = v.object({
  state: v.picklist(FILE_STATES),
  empty: v.boolean(),
  detail: v.optional(v.string()),
});

/** The server's `Text`. A line that has not changed since the socket's last message is only its id. */
export const textMessage = v.object({
  type: v.literal('lines'),
  tracker: v.string(),
  lines: packedLines,
  gone: packedLines,
  lastPlace: v.number(),
  keepsHistory: v.boolean(),
  namesDrafts: v.optional(v.boolean()),
  files: v.object({ current: fileStatus, history: fileStatus }),
  /** The tracker's clock as this was sent. */
  time: v.number(),
  clear: v.optional(v.object({ id: v.string(), place: v.number(), time: v.optional(v.number(), 0) })),
  served: v.optional(
    v.object({
      recorded: v.boolean(),
      covers: v.optional(coversSchema),
      edits: v.optional(v.array(placedEditSchema)),
    }),
  ),
});

/** The server has no link to the OBS that holds this text. Lines follow if it gets one. */
export const unservedMessage = v.object({ type: v.literal('unserved') });

const captionAnswer = v.object({
  /** An HTTP status, no answer, or a web page. */
  status: v.union([v.number(), v.picklist(['none', 'page'])]),
  isAccepted: v.boolean(),
  /** Whether it answered a caption, and not only the first call that tries the address. */
  toText: v.boolean(),
  at: v.number(),
});

/** What a dock may know of a page's caption URL. The address itself stays on the server. */
const captionUrlState = v.object({
  service: v.string(),
  lang: v.string(),
  answer: v.optional(captionAnswer),
});

/** What a dock cannot find out by itself. */
export const statusMessage = v.object({
  type: v.literal('status'),
  /** The page of each open overlay. */
  overlays: v.array(v.number()),
  reports: v.array(reportSchema),
  notices: v.array(v.string()),
  /** The text folder, on the server's own disk. */
  folder: v.string(),
  /** For each page, the languages that have text there. */
  languages: v.object({ 1: v.array(language), 2: v.array(language) }),
  /** The files in its folder of fonts. */
  fonts: v.optional(v.array(v.string())),
  /** The state of the server's own link to OBS; `null` if it has not been given one. */
  obs: v.nullable(v.string()),
  /** The closed captions that the server sends, if a page asks for them. */
  captions: v.optional(captionState),
  captionUrls: v.optional(v.object({ 1: v.optional(captionUrlState), 2: v.optional(captionUrlState) })),
  audience: v.optional(
    v.object({
      /** Where other machines reach the main port. */
      addresses: v.array(v.string()),
      /** Where other machines reach the audience's own port, while that is open. */
      ownAddresses: v.optional(v.array(v.string())),
      /** How many phones the server is pushing to. */
      readers: v.number(),
    }),
  ),
});

export type CaptionAnswer = v.InferOutput<typeof captionAnswer>;
export type CaptionUrlState = v.InferOutput<typeof captionUrlState>;
export type SettingsMessage = v.InferOutput<typeof settingsMessage>;
export type ScriptMessage = v.InferOutput<typeof scriptMessage>;
export type TextMessage = v.InferOutput<typeof textMessage>;
export type StatusMessage = v.InferOutput<typeof statusMessage>;
export type PushMessage =
  | SettingsMessage
  | v.InferOutput<typeof presetMessage>
  | ScriptMessage
  | TextMessage
  | StatusMessage
  | { type: 'heartbeat' | 'unserved' };

/** `sent` is the last text sent on this socket. The lines that it already held go as their ids. */
export function toTextMessage(text: Text, sent?: Text): TextMessage {
  const known = new Set(sent ? listKnownLines(sent) : []);
  const pack = (list: Line[]) => list.map((line) => (known.has(line) ? line.id : line));
  const { offset, foundAt: _foundAt, ...rest } = text;
  return {
    ...rest,
    type: 'lines',
    lines: pack(text.lines),
    gone: pack(text.gone),
    time: performance.now() - offset,
  };
}

/** `received` is the last text received on this socket, where the lines that came as ids are found. */
export function fromTextMessage({ type: _type, time, ...message }: TextMessage, received?: Text): Text {
  const receivedLines = received ? listKnownLines(received) : [];
  const known = new Map(receivedLines.map((line) => [line.id, line]));
  const unpack = (list: TextMessage['lines']) =>
    list.flatMap((line) => (typeof line === 'number' ? (known.get(line) ?? []) : line));
  return {
    ...message,
    lines: unpack(message.lines),
    gone: unpack(message.gone),
    offset: performance.now() - time,
  };
}
