// The last stage of one language: which of its lines show, and as what.

import type { Settings } from '../../settings/schema';
import { isRightToLeft } from '../../text/language/direction';
import { type Italics, splitItalics } from '../../text/language/italics';
import type { Corrector } from '../glossary/glossary';
import type { PacedRow } from '../pace/pacer';
import type { Passage } from './language-track';

/** A phrase of the glossary may start a few lines above the screen. */
const CONTEXT_LINES = 4;

/** A line on air. It keeps its id for as long as it is the same line. */
export interface ShownLine {
  id: string;
  text: string;
  rightToLeft: boolean;
  /** Only a cue has any. */
  italics?: Italics;
  /** Set, where an output tells them apart, on a line that may still change. */
  open?: boolean;
  /** Set on a closed caption: the first and the last place of its words. */
  places?: [from: number, to: number];
  /** With a pace, its rows on screen, which make up `text`. Otherwise the view wraps it. */
  rows?: PacedRow[];
}

export type Selection = (passage: Passage, corrector: Corrector, settings: Settings) => ShownLine[];

export const shownLine = (id: string | number, text: string, lang?: string): ShownLine => ({
  id: String(id),
  ...splitItalics(text),
  rightToLeft: isRightToLeft(text, lang),
});

export const asShown = (texts: string[], kind: string): ShownLine[] =>
  texts.map((text, index) => shownLine(`${kind}:${index}`, text));

export function listMessageLines({ show }: Settings): ShownLine[] {
  const rows = (show.message ?? '').split(/\r\n?|\n/).map((row) => row.trim());
  return asShown(rows.filter(Boolean), 'message');
}

/** The last `count` lines that the glossary leaves something of. */
export function lastCorrected<T extends { text: string }>(
  { lines, before }: { lines: T[]; before: string },
  count: number,
  corrector: Corrector,
): T[] {
  for (let taken = count + CONTEXT_LINES; ; taken *= 4) {
    const last = lines.slice(-taken);
    const texts = corrector.correct(
      last.map(({ text }) => text),
      taken < lines.length ? '' : before,
    );
    const kept = last
      .map((line, index) => ({ ...line, text: texts[index] ?? '' }))
      .filter(({ text }) => text);
    if (kept.length > count || taken >= lines.length) return kept.slice(-count);
  }
}

export const lastLines =
  (lang: string): Selection =>
  (passage, corrector, { lineClamp }) =>
    lastCorrected(passage, lineClamp, corrector).map(({ id, text }) => shownLine(id, text, lang));
