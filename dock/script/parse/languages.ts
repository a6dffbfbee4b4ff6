// Turns parsed columns into a script, once each column has been given a language.
import { parseScriptOrRefuse, type Script } from '../../../shared/settings/script';
import { findLanguageColumn } from '../../../shared/show/script/cues';
import { stripItalicTags } from '../../../shared/text/language/italics';
import type { ParsedScript } from './parsed';
import { BLANK_NOTE } from './write-table';

/** A column's language. `''` shows the column in any language, and `null` puts it in the notes. */
export type Choice = string | null;

/** Columns that name no language take the unused ones of `wanted`, in order. No language is given twice. */
export function guessChoices({ columns }: ParsedScript, wanted: string[]): Choice[] {
  const hasOneText = columns.filter(({ lang }) => lang !== null).length === 1;
  const unused = wanted.filter((lang) => columns.every((column) => column.lang !== lang));
  const choices = columns.map(({ lang }) => {
    if (lang !== undefined) return lang;
    return hasOneText ? '' : (unused.shift() ?? null);
  });
  return choices.map((lang, index) => (choices.indexOf(lang) === index ? lang : null));
}

/** Gives `column` a language. If another column had that language, the two columns swap. */
export function withChoice(choices: Choice[], column: number, lang: Choice): Choice[] {
  return choices.map((choice, index) => {
    if (index === column) return lang;
    return lang !== null && choice === lang ? (choices[column] ?? null) : choice;
  });
}

/** Throws, with a French message, if the result is not a script that may be stored. */
export function buildScript(parsed: ParsedScript, choices: Choice[], id: string): Script {
  const keepShown = <T>(items: T[]) => items.filter((_, column) => choices[column] !== null);
  const cues = parsed.cues.map((cue) => {
    const notes = cue.texts.filter((text, column) => choices[column] === null && text && text !== BLANK_NOTE);
    return { ...cue, texts: keepShown(cue.texts), note: stripItalicTags(notes.join(' · ')) || undefined };
  });
  const hasText = cues.some(({ texts }) => texts.some(Boolean));
  return parseScriptOrRefuse({ id, languages: keepShown(choices), cues: hasText ? cues : [] });
}

/** Two of a script's languages to show together, the page's own first. `null` if the page already shows two. */
export function findLanguagePair(languages: string[], [own = '', second]: string[]): [string, string] | null {
  const named = languages.filter(Boolean);
  const column = findLanguageColumn(named, own);
  const [first, other] = column < 0 ? named : [own, ...named.filter((_, at) => at !== column)];
  return first && other && !second ? [first, other] : null;
}
