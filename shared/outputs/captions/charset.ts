// What CEA-608 can carry. At any other character, OBS drops the rest of the row.
import { toLanguageTag } from '../../text/language/direction';

/** The characters that it has beyond ASCII. */
export const EXTRA_CHARACTERS =
  'áéíóúçñÑ÷®°½¿™¢£♪àèâêîôûÁÉÓÚÜü‘’¡—©℠•“”ÀÂÇÈÊËëÎÏïÔÙùÛ«»ÃãÍÌìÒòÕõÄäÖöß¥ ¦ÅåØø';

const SPELLINGS: Record<string, string> = {
  // CEA-608 draws ASCII's apostrophe as an opening quote.
  "'": '’',
  '`': '‘',
  '´': '’',
  ʼ: '’',
  '′': '’',
  '″': '"',
  '„': '"',
  '‚': ',',
  '‹': '<',
  '›': '>',
  œ: 'oe',
  Œ: 'Oe',
  æ: 'ae',
  Æ: 'Ae',
  ẞ: 'SS',
  ł: 'l',
  Ł: 'L',
  đ: 'd',
  Đ: 'D',
  ð: 'd',
  Ð: 'D',
  þ: 'th',
  Þ: 'Th',
  ı: 'i',
  ħ: 'h',
  Ħ: 'H',
  µ: 'u',
  μ: 'u',
  '−': '-',
  '⁄': '/',
  '×': 'x',
  '·': '.',
  '±': '+/-',
  '≤': '<=',
  '≥': '>=',
  '≈': '~',
  '≠': '!=',
  '→': '->',
  '←': '<-',
  '‰': '0/00',
  '§': 'par.',
  '♫': '♪',
  '🎵': '♪',
  '🎶': '♪',
};

const CURRENCIES: Record<string, string> = {
  '€': 'EUR',
  '₹': 'INR',
  '₽': 'RUB',
  '₩': 'KRW',
  '₴': 'UAH',
  '₺': 'TRY',
};

function spellCharacter(character: string): string {
  const spelling = SPELLINGS[character];
  if (spelling) return spelling;
  if (/[ -~]/.test(character) || EXTRA_CHARACTERS.includes(character)) return character;
  if (/\s/.test(character)) return ' ';
  if (/\p{Pd}/u.test(character)) return '-';
  // `ÿ` is `y`, `…` three dots and `²` a 2.
  const plain = character.normalize('NFKD').replace(/\p{M}/gu, '');
  if (plain !== character) return [...plain].map(spellCharacter).join('');
  return /[\p{L}\p{N}\p{Sc}]/u.test(character) ? '?' : '';
}

/** A letter of another script becomes `?`, and an emoji nothing. */
export function toCaptionText(text: string): string {
  const prepared = text
    .normalize('NFC')
    .replace(/([\p{L}\p{N}]?)(\p{Sc})(\p{N}?)/gu, (found, before, sign, after) =>
      CURRENCIES[sign] ? [before, CURRENCIES[sign], after].filter(Boolean).join(' ') : found,
    )
    .replace(/[ŒÆ](?=\p{Lu})/gu, (letter) => spellCharacter(letter).toUpperCase())
    .replace(/(?<=\d)[¼¾⅓⅔]/g, ' $&');
  return [...prepared]
    .map(spellCharacter)
    .join('')
    .replace(/\?{4,}/g, '???');
}

/** Whether a language can be read in those characters. Vietnamese cannot, without its tones. */
export function canCaption(lang: string): boolean {
  try {
    const { script = 'Latn', language } = new Intl.Locale(toLanguageTag(lang)).maximize();
    return script === 'Latn' && language !== 'vi';
  } catch {
    return true;
  }
}
