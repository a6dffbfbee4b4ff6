// What the cue on air says in each language.
import type { Aired } from '../../settings/schema';
import { markItalics } from '../../text/language/italics';
import { type Corrector, correctRows } from '../glossary/glossary';
import { type ShownLine, shownLine } from '../picture/selection';

const baseOf = (lang: string) => lang.split(/[-_]/)[0];

/** Which of a script's languages stands for `lang`; -1 if none does. */
export function columnOf(languages: string[], lang: string): number {
  const exact = languages.indexOf(lang);
  return exact >= 0 ? exact : languages.findIndex((each) => baseOf(each) === baseOf(lang));
}

/** The column for a reader of this language: its own, else the one with no language; -1 if there is neither. */
export const findOwnColumn = (aired: Aired | undefined, lang: string) =>
  aired ? Math.max(columnOf(aired.languages, lang), aired.languages.indexOf('')) : -1;

/** The column of each language that a page shows. Rather than nothing, it shows the script's first. */
export function columnsOf(languages: string[], shown: string[]): number[] {
  const columns = shown.map((lang) => columnOf(languages, lang));
  if (columns.every((column) => column < 0)) return [0];
  return columns.map((column, index) => (columns.indexOf(column) === index ? column : -1));
}

/** The cues on air in one column. A cue keeps its id for as long as it is the same showing. */
export const cuesIn = ({ shown, turn }: Aired, column: number) =>
  shown.flatMap(({ n, texts }) => {
    const text = texts[column];
    return text ? { id: `cue:${turn}:${n}`, n, text: markItalics(text) } : [];
  });

/** A cue's lines, through the glossary and the masks. */
export const cueLines = ({ id, text }: { id: string; text: string }, corrector: Corrector, lang?: string) =>
  correctRows(text.split('\n'), corrector).flatMap((line, index): ShownLine[] =>
    line ? [shownLine(`${id}:${index}`, line, lang)] : [],
  );
