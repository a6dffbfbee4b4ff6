import { memoize } from '../../base/observable';

const SCRIPTS = ['Arab', 'Hebr', 'Syrc', 'Thaa', 'Nkoo', 'Adlm', 'Rohg'];
const RIGHT_TO_LEFT = new RegExp(
  `(?=\\p{L})[${SCRIPTS.map((script) => `\\p{sc=${script}}`).join('')}]`,
  'gu',
);

/** A file's `pt_BR` is `pt-BR` to a browser. */
export const languageTag = (lang: string) => lang.replaceAll('_', '-');

const isRightToLeftLanguage = memoize((lang: string) => {
  try {
    return SCRIPTS.includes(new Intl.Locale(languageTag(lang)).maximize().script ?? '');
  } catch {
    return false;
  }
});

/** By the language, else by most of the letters: a Hebrew line may start with `Zoom`. */
export function isRightToLeft(text: string, lang?: string): boolean {
  if (lang !== undefined && isRightToLeftLanguage(lang)) return true;
  const count = text.match(RIGHT_TO_LEFT)?.length ?? 0;
  return count > 0 && count * 2 >= (text.match(/\p{L}/gu)?.length ?? 0);
}
