// Every field of the settings: its schema, its default and its slider's range.
import * as v from 'valibot';
import { LIMITS } from '../base/limits';
import { PAGES, type PageId } from '../base/pages';
import { isColor, isFontFamily, isLength } from './css';

const NUMERIC = /^\s*-?(?:\d+(?:\.\d+)?|\.\d+)\s*$/;

const text = v.pipe(v.string(), v.trim());
const number = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.regex(NUMERIC), v.transform(Number))]),
  v.finite(),
);
const between = (min: number, max: number) => v.pipe(number, v.minValue(min), v.maxValue(max));
const nonNegative = v.pipe(number, v.minValue(0));
const opacity = between(0, 1);
const color = v.pipe(text, v.check(isColor));
const flag = v.boolean();
/** A CSS length. A bare number takes `unit`. */
const cssLength = (unit: string) =>
  v.pipe(
    v.union([
      v.pipe(
        number,
        v.transform((bare) => `${bare}${unit}`),
      ),
      text,
    ]),
    v.check(isLength),
  );

/** A language code becomes part of a file's name, so it holds nothing that could form a path. */
export const language = v.pipe(v.string(), v.regex(/^[a-z]{2,3}(?:[-_][a-z\d]{2,8}){0,2}$/i));

/** The specification's 22 fields. */
export const STYLE_FIELDS = {
  color,
  fontSize: cssLength('vw'),
  fontFamily: v.pipe(text, v.check(isFontFamily)),
  maxWidth: cssLength('%'),
  height: cssLength('vw'),
  lineClamp: v.pipe(number, v.integer(), v.minValue(1)),
  bold: flag,
  italic: flag,
  strokeWidth: nonNegative,
  strokeColor: color,
  align: v.picklist(['left', 'center', 'justify']),
  backgroundColor: color,
  backgroundColorOpacity: opacity,
  opacity,
  highlight: flag,
  highlightColor: color,
  highlightOpacity: opacity,
  currentLang: language,
  hideSubtitles: flag,
  backgroundEnabled: flag,
  backgroundColorsubstitle: color,
  backgroundColorsubstitleOpacity: opacity,
};

/** `extras`: the part of the look that goes beyond the specification. */
export const EXTRA_FIELDS = {
  position: v.picklist(['bottom', 'top']),
  margin: between(0, 100),
  raisedMargin: between(0, 100),
  fillPage: flag,
  /** The look is meant for a 9:16 page. Only the dock goes by this: an overlay draws on the page that it has. */
  portrait: flag,
  rollUp: flag,
  clearAfter: nonNegative,
  secondLang: v.union([v.literal(''), language]),
  pace: v.union([between(0, 0), between(10, 30)]),
  drafts: v.picklist(['live', 'steady', 'none']),
};

/** Names some words of a text, in terms that mean something to any tracker. */
export const anchorSchema = v.object({
  /** The words: a line, or a part of a long one. For a clear, the text's last line, hence the stored name. */
  last: v.string(),
  /** The ends of the lines before them. */
  before: v.array(v.string()),
  /** Roughly where the words are in the history, in bytes. This tells one `Merci.` from the next. */
  at: v.number(),
  /** Whether the words were still in the current file. */
  open: v.optional(v.boolean()),
  /** Whether their writer keeps a history, so that a final was due for them. */
  keepsHistory: v.optional(v.boolean()),
  /** Whether they were in a sliding window: a draft that loses its first words as it gains new ones. */
  slides: v.optional(v.boolean()),
  /** Names what was read: a dock and an overlay may read different things. */
  source: v.optional(v.string()),
});

const editEntries = {
  id: v.string(),
  lang: language,
  text: v.nullable(v.string()),
  /** The line's last retyped text, which returns if the line is removed and then put back. */
  retyped: v.optional(v.string()),
};

/** An edit as an earlier release stored it, with the anchor's fields in the edit itself. */
const formerEditSchema = v.pipe(
  v.object({
    ...editEntries,
    said: v.string(),
    before: v.string(),
    at: v.number(),
    open: v.optional(v.boolean()),
  }),
  v.transform(({ said, before, at, open, ...edit }) => ({
    ...edit,
    anchor: { last: said, before: [before], at, open },
  })),
);

/** A line that the operator has removed (`text` is empty), retyped, or put back (`text` is `null`). */
const editSchema = v.object({
  ...editEntries,
  anchor: anchorSchema,
  /** On a translation's removal, the id of the original's removal. It ends when that one does. */
  original: v.optional(v.string()),
  /** Set while the translation has not come yet. The edit then applies to the next line. */
  awaited: v.optional(v.boolean()),
});

const finite = v.pipe(v.number(), v.finite());

/** One step of a script: a text for each of its languages and, from a subtitle file, its times in milliseconds. */
export const cueSchema = v.object({
  texts: v.array(v.string()),
  start: v.optional(finite),
  end: v.optional(finite),
});

/** `''` is a text whose language was not given. */
export const scriptLanguages = v.array(v.union([v.literal(''), language]));

/** How far a script has got: its id, and the rank of the last cue reached; 0 at the top. */
const scriptPositionSchema = v.object({ script: v.string(), n: v.pipe(finite, v.minValue(0)) });

/** The prepared text on air. It holds its own words, so that an overlay needs no script to show it. */
const cueOnAirSchema = v.object({
  ...scriptPositionSchema.entries,
  /** Tells one showing of a cue from the next. */
  turn: v.number(),
  /** Set if « Précédent » has led here. */
  back: v.optional(v.boolean()),
  languages: scriptLanguages,
  /** The cues on screen: none for a blank, and several where timed cues overlap. */
  shown: v.array(v.object({ ...cueSchema.entries, n: v.number() })),
  /** Set for a script that is played by its times. */
  play: v.optional(
    v.object({
      /** The position in the script, in milliseconds, at the time `since`. */
      at: finite,
      /** This is absent during a pause. */
      since: v.optional(finite),
      /** The position at the last clear. The cues that had begun by then stay off. */
      cleared: v.optional(finite),
    }),
  ),
});

/** A file of the text folder itself: settings may come from anywhere, so they never hold a path. */
export const fileName = v.pipe(
  v.string(),
  v.maxLength(255),
  v.regex(/^[^.\s\\/:*?"<>|\p{Cc}][^\\/:*?"<>|\p{Cc}]*\.(?:txt|srt|vtt)$/iu),
);
const optionalFileName = v.optional(v.union([v.literal(''), fileName]));

export const glossarySchema = v.array(v.looseObject({ from: v.string(), to: v.string() }));

/** A clear: where each language's text stood when the operator pressed « Effacer ». */
const clearedSchema = v.object({
  id: v.string(),
  time: v.optional(v.number()),
  /** For each language, where its text ended. */
  marks: v.record(v.string(), anchorSchema),
  /** For each language that was behind, how many lines it had still to translate. */
  awaited: v.optional(v.record(v.string(), v.number())),
  /** Set by « Nouvelle séance ». */
  endsDrafts: v.optional(v.boolean()),
});

/** `show`: what belongs to the running show, and stays out of presets. */
export const SHOW_FIELDS = {
  glossary: glossarySchema,
  masked: v.array(v.string()),
  message: v.string(),
  cleared: clearedSchema,
  /** Where the text stood as it came back from under a hide, a message or a cue. */
  resumed: clearedSchema,
  delay: between(0, LIMITS.delaySeconds),
  raised: flag,
  captions: v.picklist(['also', 'only']),
  languages: v.array(language),
  fonts: v.array(STYLE_FIELDS.fontFamily),
  source: v.looseObject({
    current: optionalFileName,
    history: optionalFileName,
    obsSource: v.optional(v.string()),
  }),
  edits: v.array(v.pipe(v.union([editSchema, formerEditSchema]), editSchema)),
  cue: cueOnAirSchema,
  /** Where the script had got to. It is set while the live text has taken over. */
  lastCue: scriptPositionSchema,
};

type Values<Fields extends v.ObjectEntries> = { [Name in keyof Fields]: v.InferOutput<Fields[Name]> };

export type Style = Values<typeof STYLE_FIELDS>;
export type Extras = Partial<Values<typeof EXTRA_FIELDS>>;
export type Drafts = NonNullable<Extras['drafts']>;
export type Show = Partial<Values<typeof SHOW_FIELDS>>;
export type Settings = Style & { extras: Extras; show: Show };
export type Anchor = v.InferOutput<typeof anchorSchema>;
export type Cleared = NonNullable<Show['cleared']>;
export type Cue = v.InferOutput<typeof cueSchema>;
export type CueOnAir = NonNullable<Show['cue']>;
export type Source = NonNullable<Show['source']>;
export type LineEdit = v.InferOutput<typeof editSchema>;
export type Glossary = { from: string; to: string }[];

export const DEFAULTS: Style = {
  color: '#ffffff',
  fontSize: '2.5vw',
  fontFamily: 'Arial',
  maxWidth: '80%',
  height: '56.25vw',
  lineClamp: 6,
  bold: false,
  italic: false,
  strokeWidth: 2,
  strokeColor: '#000000',
  align: 'center',
  backgroundColor: '#000000',
  backgroundColorOpacity: 0.5,
  opacity: 1,
  highlight: false,
  highlightColor: '#ffff00',
  highlightOpacity: 0.5,
  currentLang: 'en',
  hideSubtitles: false,
  backgroundEnabled: false,
  backgroundColorsubstitle: '#000000',
  backgroundColorsubstitleOpacity: 0.5,
};

export const TEST_DEFAULTS: Style = { ...DEFAULTS, lineClamp: 2 };
export const DEFAULT_MARGIN = 5;
export const DEFAULT_RAISED_MARGIN = 25;

export function editorDefaults(page: PageId): Style {
  return { ...DEFAULTS, highlightOpacity: 1, currentLang: PAGES[page].editorLang };
}

/** The sliders' ranges. They bind the controls only: a stored value may lie outside them. */
export const RANGES = {
  fontSize: { min: 1, max: 5, step: 0.1 },
  strokeWidth: { min: 0, max: 10, step: 0.5 },
  maxWidth: { min: 20, max: 100, step: 1 },
  height: { min: 10, max: 100, step: 1 },
  backgroundColorOpacity: { min: 0.1, max: 1, step: 0.1 },
  highlightOpacity: { min: 0.1, max: 1, step: 0.1 },
  backgroundColorsubstitleOpacity: { min: 0, max: 1, step: 0.05 },
  opacity: { min: 0, max: 1, step: 0.05 },
  margin: { min: 0, max: 40, step: 1 },
  raisedMargin: { min: 10, max: 60, step: 1 },
  clearAfter: { min: 0, max: 60, step: 1 },
  delay: { min: 0, max: LIMITS.delaySeconds, step: 0.5 },
};

export const FONTS = ['Arial', 'Georgia', 'Courier New', 'Verdana'];
