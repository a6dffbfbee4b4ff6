// From what was read to a script: which column is shown as which language.
import { checkedScript, type Script } from '../../../shared/settings/script';
import { columnOf } from '../../../shared/show/script/cues';
import { stripTags } from '../../../shared/text/language/italics';
import type { Reading } from './reading';
import { BLANK_NOTE } from './table-text';

/** A column's language; `''` for whichever is shown, `null` to put it in the notes. */
export type Choice = string | null;

/** Columns that name no language take those of `wanted` that are left, in order. */
export function firstChoices({ columns }: Reading, wanted: string[]): Choice[] {
  const isAlone = columns.filter(({ lang }) => lang !== null).length === 1;
  const left = wanted.filter((lang) => columns.every((column) => column.lang !== lang));
  const choices = columns.map(({ lang }) =>
    lang !== undefined ? lang : isAlone ? '' : (left.shift() ?? null),
  );
  return choices.map((lang, index) => (choices.indexOf(lang) === index ? lang : null));
}

/** A column that had this language takes the other's in exchange. */
export const withChoice = (choices: Choice[], column: number, lang: Choice): Choice[] =>
  choices.map((each, index) =>
    index === column ? lang : each === lang && lang !== null ? (choices[column] ?? null) : each,
  );

/** Throws a French cause. */
export function scriptOf({ cues }: Reading, choices: Choice[], id: string): Script {
  const kept = <T>(items: T[]) => items.filter((_, column) => choices[column] !== null);
  const all = cues.map((cue) => {
    const asides = cue.texts.filter(
      (text, column) => choices[column] === null && text && text !== BLANK_NOTE,
    );
    return { ...cue, texts: kept(cue.texts), note: stripTags(asides.join(' · ')) || undefined };
  });
  const hasText = all.some(({ texts }) => texts.some(Boolean));
  return checkedScript({ id, languages: kept(choices), cues: hasText ? all : [] });
}

/** The two languages that a page which shows one could show of a script, its own first. */
export function findPair(languages: string[], [own = '', second]: string[]): [string, string] | null {
  const named = languages.filter(Boolean);
  const column = columnOf(named, own);
  const [first, other] = column < 0 ? named : [own, ...named.filter((_, at) => at !== column)];
  return first && other && !second ? [first, other] : null;
}
