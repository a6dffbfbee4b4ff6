import type { ScriptCue } from '../../../shared/settings/script';
import { asDrawn } from '../../../shared/text/files/terminal';

export interface Column {
  /** Its heading, if it has one. */
  name?: string;
  /** `undefined` for text in no stated language; `null` for what only goes into the notes. */
  lang?: string | null;
}

/** What a paste was understood as. Each cue has a text for each column. */
export interface Reading {
  kind: 'lines' | 'paragraphs' | 'table' | 'subtitles';
  columns: Column[];
  cues: ScriptCue[];
  /** What was taken for a title or a heading. */
  skipped: string[];
  /** What else is left out, each as a sentence. */
  warnings: string[];
}

/** A cue's text. Line breaks and no-break spaces are the writer's own, and stay. */
export const tidy = (text: string) =>
  text
    .split(/[\n\v\u2028]/)
    .map((line) =>
      asDrawn(line)
        .replace(/[ \p{Cc}\u2029]+/gu, ' ')
        .replace(/[\ufeff\u200b]/g, '')
        .trim(),
    )
    .filter(Boolean)
    .join('\n')
    .normalize('NFC');
