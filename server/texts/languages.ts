// Tells which page and language a file of the folder is for.
import * as v from 'valibot';
import { FILE_KINDS, LANGUAGES, PAGE_IDS, type PageId, resolveFileNames } from '../../shared/base/pages';
import type { Keys } from '../../shared/link/connection/keys';
import { language } from '../../shared/settings/schema';

export interface PageLanguage {
  page: PageId;
  lang: string;
}

export const toPageLanguageKey = ({ page, lang }: PageLanguage) => `${page}:${lang}`;

export const USUAL_PAGE_LANGUAGES: PageLanguage[] = PAGE_IDS.flatMap((page) =>
  Object.keys(LANGUAGES).map((lang) => ({ page, lang })),
);

/** Stands for the language in a file's name, since no real name holds it. */
const PLACEHOLDER = '\0';

/** The pages and languages whose file has this name: `current-subtitle-nl.txt` is page 1's, in `nl`. */
export function matchFileName(name: string, resolveKeys: (page: PageId) => Keys): PageLanguage[] {
  return PAGE_IDS.flatMap((page) =>
    FILE_KINDS.flatMap((kind) => {
      const nameFile = (lang: string) => resolveFileNames(page, lang, resolveKeys(page))[kind];
      // A name may hold its language several times: `{lang}/text-{lang}.txt`.
      const [start = '', ...rest] = nameFile(PLACEHOLDER).split(PLACEHOLDER);
      const length = (name.length - start.length - rest.join('').length) / rest.length;
      const lang = name.slice(start.length, start.length + length);
      return v.is(language, lang) && nameFile(lang) === name ? [{ page, lang }] : [];
    }),
  );
}

const toTag = (code: string) => code.toLowerCase().replaceAll('_', '-');

/** Recognisers say `en-US`. That is `en`, unless `en-US` itself is among the languages in use. */
export function matchLanguage(asked: string, used: string[]): string {
  const found = used.find((code) => toTag(code) === toTag(asked));
  if (found !== undefined) return found;
  const wider = asked.replace(/[-_][^-_]*$/, '');
  return wider === asked ? asked : matchLanguage(wider, used);
}
