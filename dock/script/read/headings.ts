// What a column's heading says of it.
import { LANGUAGES, languageCode } from '../../../shared/base/pages';
import { stripTags } from '../../../shared/text/language/italics';
import { capitalised, languageName, TWO_LETTER_CODES } from '../../base/wording';

const words = (list: string) => new Set(list.split(' '));
const TEXT = words(
  'texte textes text texts texto testo replique repliques traduction traduit translation translated traduccion version original originale source cible target sous titre titres surtitre surtitres subtitle subtitles langue language vo vf',
);
const ASIDE = words(
  'n no nr num numero number id cue top ligne line personnage character role speaker orateur intervenant locuteur qui nom name note notes remarque remarques commentaire commentaires comment comments didascalie didascalies scene acte page temps time timecode tc debut fin start end duree duration date heure',
);

const wordsIn = (text: string) =>
  text
    .toLowerCase()
    .replace(/[°º]/g, '')
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .match(/\p{L}+/gu) ?? [];

let names: Map<string, string> | undefined;

/** Every language, by its name in itself and in each of the five. */
function namedLanguages(): Map<string, string> {
  const namer = (locale: string) => new Intl.DisplayNames([locale], { type: 'language', fallback: 'none' });
  const namers = Object.keys(LANGUAGES).map(namer);
  const codes = TWO_LETTER_CODES.filter((code) => namers[0]?.of(code) && canonical(code) === code);
  return new Map(
    codes.flatMap((code) =>
      [namer(code), ...namers].map((each) => [wordsIn(each.of(code) ?? code).join(' '), code] as const),
    ),
  );
}

/** `fra` and `fre` are `fr`. */
function canonical(code: string): string | undefined {
  try {
    return new Intl.Locale(code).language;
  } catch {
    return undefined;
  }
}

/** `Traduction anglaise`, `version italienne`. */
const masculine = (word: string) =>
  [word, word.slice(0, -1), word.slice(0, -2)].find(
    (each) => names?.has(each) && (each === word || /^(?:e|ne)$/.test(word.slice(each.length))),
  ) ?? word;

export type Heading =
  /** `sure` unless it could be a word, as `So` or `Ja`. */
  { is: 'language'; lang: string; sure: boolean } | { is: 'text' | 'aside' | 'unknown' };

/** `offered` are the languages that the page knows. */
export function headingOf(tagged: string, offered: string[]): Heading {
  const cell = stripTags(tagged);
  // As « Copier le tableau » writes it.
  const [, code] = /^\p{Lu}[^()]{2,40} \(([a-z]{2,3}(?:[-_]\w{2,8}){0,2})\)$/u.exec(cell) ?? [];
  if (code && cell === capitalised(languageName(code))) return { is: 'language', lang: code, sure: true };
  if (cell.length > 40 || /[!?,]|\p{L}{4}\.$/u.test(cell)) return { is: 'unknown' };
  names ??= namedLanguages();
  const all = wordsIn(cell);
  if (/^[#№]$/.test(cell) || (all.length > 0 && all.every((word) => ASIDE.has(word)))) return { is: 'aside' };
  const regional = /^([a-z]{2})[-_]([a-z]{2}|hans|hant)$/i.exec(cell);
  const own = offered.find((lang) => lang.toLowerCase() === cell.toLowerCase());
  if (own || regional)
    return {
      is: 'language',
      lang: own ?? languageCode(cell),
      sure: Boolean(own) || offered.includes(regional?.[1]?.toLowerCase() ?? ''),
    };

  const rest = all
    .map(masculine)
    .filter((word, index) => !TEXT.has(word) && !(/^(?:en|in)$/.test(word) && index < all.length - 1));
  if (rest.length === 0) return { is: all.length > 0 ? 'text' : 'unknown' };
  const codes = [...names.values()];
  const languageOf = (word: string) =>
    names?.get(word) ?? (word.length <= 3 ? codes.find((code) => code === canonical(word)) : undefined);
  const found = names.get(rest.join(' ')) ?? languageOf(rest[0] ?? '');
  // `English (UK)`, `Français (FR)`.
  const isAlone =
    names.has(rest.join(' ')) ||
    rest.every((word) => languageOf(word) === found) ||
    /^[^(]+\(.+\)$/.test(cell);
  if (!found || !isAlone || /\d/.test(cell)) return { is: 'unknown' };
  return {
    is: 'language',
    lang: found,
    sure: offered.includes(found) || rest.some((word) => names?.has(word)) || names.has(rest.join(' ')),
  };
}
