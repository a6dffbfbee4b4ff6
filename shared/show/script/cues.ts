// What the cue on air says in each language. A script has one column of text for each of its languages.
import type { CueOnAir } from '../../settings/schema';
import { markItalics } from '../../text/language/italics';
import { type Corrector, correctRows } from '../glossary/glossary';
import { type ShownLine, toShownLine } from '../picture/selection';

const withoutRegion = (lang: string) => lang.split(/[-_]/)[0];

/** The column for `lang`, else one for another region of it (`fr` for `fr-CA`); -1 if there is neither. */
export function findLanguageColumn(languages: string[], lang: string): number {
  const exact = languages.indexOf(lang);
  return exact >= 0 ? exact : languages.findIndex((each) => withoutRegion(each) === withoutRegion(lang));
}

/** The column for a reader of this language: its own, else the one with no language; -1 if there is neither. */
export function findOwnColumn(aired: CueOnAir | undefined, lang: string): number {
  const languages = aired?.languages ?? [];
  const own = findLanguageColumn(languages, lang);
  return own >= 0 ? own : languages.indexOf('');
}

/** The column of each language that a page shows, or -1, and none twice. If none matches, the first column shows. */
export function findPageColumns(languages: string[], pageLanguages: string[]): number[] {
  const columns = pageLanguages.map((lang) => findLanguageColumn(languages, lang));
  if (columns.every((column) => column < 0)) return [0];
  return columns.map((column, index) => (columns.indexOf(column) === index ? column : -1));
}

/** The cues on air in one column. A cue keeps its id for as long as it is the same showing. */
export const listColumnCues = ({ shown, turn }: CueOnAir, column: number) =>
  shown.flatMap(({ n, texts }) => {
    const text = texts[column];
    return text ? { id: `cue:${turn}:${n}`, n, text: markItalics(text) } : [];
  });

/** A cue's lines, through the glossary and the masks. */
export const listCueLines = (
  { id, text }: { id: string; text: string },
  corrector: Corrector,
  lang?: string,
) =>
  correctRows(text.split('\n'), corrector).flatMap((line, index): ShownLine[] =>
    line ? [toShownLine(`${id}:${index}`, line, lang)] : [],
  );
