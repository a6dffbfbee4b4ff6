// The last stage of one language: which of its lines show, and as what.

import type { Settings } from '../../settings/schema';
import { isRightToLeft } from '../../text/language/direction';
import { type Italics, splitItalics } from '../../text/language/italics';
import { type Corrector, ENTRY_SPAN } from '../glossary/glossary';
import type { PacedRow } from '../pace/pacer';
import type { ReleasedText } from './language-track';

/** A line on air. It keeps its id for as long as it is the same line. */
export interface ShownLine {
  id: string;
  text: string;
  rightToLeft: boolean;
  /** Only a cue has italics. */
  italics?: Italics;
  /** Set on a draft, for the phones, which tell drafts from finals. */
  open?: boolean;
  /** Set on a closed caption: the first and the last place of its words. */
  places?: [from: number, to: number];
  /** With a pace, its rows on screen, which make up `text`. Otherwise the view wraps it. */
  rows?: PacedRow[];
}

/** Chooses the lines to show, and takes them through the glossary. */
export type Selection = (released: ReleasedText, corrector: Corrector, settings: Settings) => ShownLine[];

export const toShownLine = (id: string | number, text: string, lang?: string): ShownLine => ({
  id: String(id),
  ...splitItalics(text),
  rightToLeft: isRightToLeft(text, lang),
});

export const toShownLines = (texts: string[], kind: string): ShownLine[] =>
  texts.map((text, index) => toShownLine(`${kind}:${index}`, text));

export function listMessageLines({ show }: Settings): ShownLine[] {
  const rows = (show.message ?? '').split(/\r\n?|\n/).map((row) => row.trim());
  return toShownLines(rows.filter(Boolean), 'message');
}

/** The last `count` lines through the glossary. If that empties some, it reads further back. */
export function correctLastLines<T extends { text: string }>(
  { lines, textAbove }: { lines: T[]; textAbove: string },
  count: number,
  corrector: Corrector,
): T[] {
  for (let readCount = count + ENTRY_SPAN.lines; ; readCount *= 4) {
    const lastLines = lines.slice(-readCount);
    const texts = corrector.correct(
      lastLines.map(({ text }) => text),
      readCount < lines.length ? '' : textAbove,
    );
    const correctedLines = lastLines
      .map((line, index) => ({ ...line, text: texts[index] ?? '' }))
      .filter(({ text }) => text);
    if (correctedLines.length > count || readCount >= lines.length) return correctedLines.slice(-count);
  }
}

export const selectLastLines =
  (lang: string): Selection =>
  (released, corrector, { lineClamp }) =>
    correctLastLines(released, lineClamp, corrector).map(({ id, text }) => toShownLine(id, text, lang));
