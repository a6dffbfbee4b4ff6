// Which page and language a file of the folder is for.
import * as v from 'valibot';
import { FILE_KINDS, fileNames, LANGUAGES, PAGE_IDS, type PageId } from '../../shared/base/pages';
import type { Keys } from '../../shared/link/connection/keys';
import { language } from '../../shared/settings/schema';

export interface PageLanguage {
  page: PageId;
  lang: string;
}

export const nameReader = ({ page, lang }: PageLanguage) => `${page}:${lang}`;

export const USUAL: PageLanguage[] = PAGE_IDS.flatMap((page) =>
  Object.keys(LANGUAGES).map((lang) => ({ page, lang })),
);

/** The pages and languages that read a file of this name, beyond the usual ones. */
export function readersOf(name: string, keysOf: (page: PageId) => Keys): PageLanguage[] {
  return PAGE_IDS.flatMap((page) =>
    FILE_KINDS.flatMap((kind) => {
      const [start = '', ...rest] = fileNames(page, '\0', keysOf(page))[kind].split('\0');
      const length = (name.length - start.length - rest.join('').length) / rest.length;
      const lang = name.slice(start.length, start.length + length);
      return v.is(language, lang) && fileNames(page, lang, keysOf(page))[kind] === name
        ? [{ page, lang }]
        : [];
    }),
  );
}

const toTag = (code: string) => code.toLowerCase().replaceAll('_', '-');

/** Recognisers say `en-US`. That is `en`, unless `en-US` itself is among the languages in use. */
export function matchLanguage(asked: string, used: string[]): string {
  const found = used.find((code) => toTag(code) === toTag(asked));
  const wider = asked.replace(/[-_][^-_]*$/, '');
  return found ?? (wider === asked ? asked : matchLanguage(wider, used));
}
