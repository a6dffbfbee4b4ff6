// Tells from a column's header what the column holds: a language, some text, or something for the operator.
import { memoize } from '../../../shared/base/observable';
import { LANGUAGES, normalizeLanguageCode } from '../../../shared/base/pages';
import { stripItalicTags } from '../../../shared/text/language/italics';
import { capitalise, describeLanguage, TWO_LETTER_CODES } from '../../base/wording';

const toWordSet = (list: string) => new Set(list.split(' '));
/** Words that announce text to show, without naming its language. */
const TEXT_WORDS = toWordSet(
  'texte textes text texts texto testo replique repliques traduction traduit translation translated traduccion version original originale source cible target sous titre titres surtitre surtitres subtitle subtitles langue language vo vf',
);
/** Words that announce a column for the operator alone: numbers, speakers, notes, times. */
const ASIDE_WORDS = toWordSet(
  'n no nr num numero number id cue top ligne line personnage character role speaker orateur intervenant locuteur qui nom name note notes remarque remarques commentaire commentaires comment comments didascalie didascalies scene acte page temps time timecode tc debut fin start end duree duration date heure',
);

/** Whether a column that is not shown has the cues' numbers. */
export const isNumberHeader = (name: string) => /^(?:#|№|n[º°or]?\.?|num\p{L}*|cue|top|id)$/iu.test(name);
/** Whether a column that is not shown must stay a note, even if all its cells are numbers or times. */
export const isNoteHeader = (name: string) => /^notes?$/i.test(name);

/** Splits a text into words in lower case, without accents. */
const listPlainWords = (text: string) =>
  text
    .toLowerCase()
    .replace(/[°º]/g, '')
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .match(/\p{L}+/gu) ?? [];

/** Turns `fra` or `fre` into `fr`. */
function normaliseCode(code: string): string | undefined {
  try {
    return new Intl.Locale(code).language;
  } catch {
    return undefined;
  }
}

/** Maps names to codes. Each language is named in itself and in each of `LANGUAGES`: `deutsch`, `allemand`… */
const getCodesByName = memoize(() => {
  const createNamer = (locale: string) =>
    new Intl.DisplayNames([locale], { type: 'language', fallback: 'none' });
  const namers = Object.keys(LANGUAGES).map(createNamer);
  const codes = TWO_LETTER_CODES.filter((code) => namers[0]?.of(code) && normaliseCode(code) === code);
  return new Map(
    codes.flatMap((code) =>
      [createNamer(code), ...namers].map(
        (namer) => [listPlainWords(namer.of(code) ?? code).join(' '), code] as const,
      ),
    ),
  );
});

const isLanguageName = (name: string) => getCodesByName().has(name);

/** Turns `anglaise` into `anglais` and `italienne` into `italien`, for headers such as `Version anglaise`. */
const toMasculine = (word: string) =>
  [word, word.replace(/e$/, ''), word.replace(/ne$/, '')].find(isLanguageName) ?? word;

/** The language that a word names, in full (`anglais`) or by a code (`en`, `eng`). */
function findLanguage(word: string): string | undefined {
  const codes = getCodesByName();
  if (codes.has(word) || word.length > 3) return codes.get(word);
  const code = normaliseCode(word);
  return [...codes.values()].find((known) => known === code);
}

export type Header =
  /** `isSure` is false for a code that could be an ordinary word, such as `So` or `Ja`. */
  { kind: 'language'; lang: string; isSure: boolean } | { kind: 'text' | 'aside' | 'unknown' };

/** Classifies a header by its words, such as `Traduction en anglais`, `English (UK)` or `Texte`. */
function classifyWords(cell: string, words: string[], offered: string[]): Header {
  const isPreposition = (word: string, index: number) => /^(?:en|in)$/.test(word) && index < words.length - 1;
  const nameWords = words
    .map(toMasculine)
    .filter((word, index) => !TEXT_WORDS.has(word) && !isPreposition(word, index));
  if (nameWords.length === 0) return { kind: words.length > 0 ? 'text' : 'unknown' };

  const name = nameWords.join(' ');
  const lang = getCodesByName().get(name) ?? findLanguage(nameWords[0] ?? '');
  const endsInBrackets = /^[^(]+\(.+\)$/.test(cell);
  const saysNothingElse =
    isLanguageName(name) || nameWords.every((word) => findLanguage(word) === lang) || endsInBrackets;
  if (!lang || !saysNothingElse || /\d/.test(cell)) return { kind: 'unknown' };
  const isSure = offered.includes(lang) || [name, ...nameWords].some(isLanguageName);
  return { kind: 'language', lang, isSure };
}

/** `offered` lists the languages that the page knows. */
export function classifyHeader(tagged: string, offered: string[]): Header {
  const cell = stripItalicTags(tagged);
  // « Copier le tableau » writes its headers as `Anglais (en)`.
  const [, code] = /^\p{Lu}[^()]{2,40} \(([a-z]{2,3}(?:[-_]\w{2,8}){0,2})\)$/u.exec(cell) ?? [];
  if (code && cell === capitalise(describeLanguage(code)))
    return { kind: 'language', lang: code, isSure: true };

  const isSentence = cell.length > 40 || /[!?,]|\p{L}{4}\.$/u.test(cell);
  if (isSentence) return { kind: 'unknown' };
  const words = listPlainWords(cell);
  const hasOnlyAsideWords = words.length > 0 && words.every((word) => ASIDE_WORDS.has(word));
  if (/^[#№]$/.test(cell) || hasOnlyAsideWords) return { kind: 'aside' };

  const offeredCode = offered.find((lang) => lang.toLowerCase() === cell.toLowerCase());
  if (offeredCode) return { kind: 'language', lang: offeredCode, isSure: true };
  // A regional code, such as `pt-BR` or `zh-Hans`.
  const [, baseCode] = /^([a-z]{2})[-_](?:[a-z]{2}|hans|hant)$/i.exec(cell) ?? [];
  if (baseCode)
    return {
      kind: 'language',
      lang: normalizeLanguageCode(cell),
      isSure: offered.includes(baseCode.toLowerCase()),
    };
  return classifyWords(cell, words, offered);
}
