import { memoize } from '../../base/observable';

const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Syrc', 'Thaa', 'Nkoo', 'Adlm', 'Rohg'];
const RIGHT_TO_LEFT_LETTER = new RegExp(
  `(?=\\p{L})[${RIGHT_TO_LEFT_SCRIPTS.map((script) => `\\p{sc=${script}}`).join('')}]`,
  'gu',
);

/** A file's `pt_BR` is `pt-BR` to a browser. */
export const toLanguageTag = (lang: string) => lang.replaceAll('_', '-');

const isRightToLeftLanguage = memoize((lang: string) => {
  try {
    return RIGHT_TO_LEFT_SCRIPTS.includes(new Intl.Locale(toLanguageTag(lang)).maximize().script ?? '');
  } catch {
    return false;
  }
});

/** The language decides, or else most of the letters. The first letter cannot: a Hebrew line may start with `Zoom`. */
export function isRightToLeft(text: string, lang?: string): boolean {
  if (lang !== undefined && isRightToLeftLanguage(lang)) return true;
  const count = text.match(RIGHT_TO_LEFT_LETTER)?.length ?? 0;
  return count > 0 && count * 2 >= (text.match(/\p{L}/gu)?.length ?? 0);
}
