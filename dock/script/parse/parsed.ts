import type { ScriptCue } from '../../../shared/settings/script';
import { applyTerminalCodes } from '../../../shared/text/files/terminal';

export interface Column {
  /** The column's header, if it has one. */
  name?: string;
  /** `undefined` if the language is not stated; `null` if the column only goes into the notes. */
  lang?: string | null;
}

/** A paste or a file, before its columns are given their languages. Each cue has a text for each column. */
export interface ParsedScript {
  kind: 'lines' | 'paragraphs' | 'table' | 'subtitles';
  columns: Column[];
  cues: ScriptCue[];
  /** The rows that were taken for a title or a header, and are not shown. */
  skipped: string[];
  /** French sentences about cues that were left out or that look wrong. */
  warnings: string[];
}

/** Cleans a cue's text. Line breaks and no-break spaces are the author's own, so they stay. */
export const tidyText = (text: string) =>
  text
    .split(/[\n\v\u2028]/)
    .map((line) =>
      applyTerminalCodes(line)
        .replace(/[ \p{Cc}\u2029]+/gu, ' ')
        .replace(/[\ufeff\u200b]/g, '')
        .trim(),
    )
    .filter(Boolean)
    .join('\n')
    .normalize('NFC');
