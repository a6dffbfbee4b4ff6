// The two pages: their routes, their titles and the names of their text files.
export type PageId = 1 | 2;
export const PAGE_IDS: readonly PageId[] = [1, 2];

export type FileKind = 'current' | 'history';
export type FileNames = Record<FileKind, string>;
export const FILE_KINDS: readonly FileKind[] = ['current', 'history'];

export const LANGUAGES: Record<string, string> = {
  fr: 'Français',
  en: 'Anglais',
  es: 'Espagnol',
  de: 'Allemand',
  it: 'Italien',
};

/** Turns `FR` into `fr`. Otherwise the two would name one file on Windows, and two files elsewhere. */
export const normalizeLanguageCode = (text: string) => text.replace(/^[a-z]+/i, (code) => code.toLowerCase());

/** All that differs between the two pages, apart from their rows in the table of calls. */
export const PAGES = {
  1: {
    title: 'Réglages des sous-titres – Page 1',
    zoneLegend: 'Zone',
    editorLang: 'en',
    hasOpacity: false,
    overlayRoute: '/substitle1',
    editorRoute: '/substitlesetting1',
    overlayFile: 'overlay1.html',
    fileSuffix: (lang: string) => `-${lang}`,
  },
  2: {
    title: 'Réglages des sous-titres',
    zoneLegend: "Zone d'affichage",
    editorLang: 'fr',
    hasOpacity: true,
    overlayRoute: '/substitle2',
    editorRoute: '/substitlesetting2',
    overlayFile: 'overlay2.html',
    fileSuffix: (lang: string) => (lang === 'en' ? '-page2' : `-page2-${lang}`),
  },
} as const;

export const TEST_ROUTE = '/substitletest';
export const READER_FILE = 'reader.html';
/** The folder of font files, beside the pages. */
export const FONTS_PATH = 'fonts';

/** The connection keys that rename a page's files. */
export type FileKeys = Partial<Record<`${FileKind}${PageId}`, string>>;

/** A page's two files in one language. An empty name means that the file is not read. */
export function resolveFileNames(page: PageId, lang: string, keys: FileKeys = {}): FileNames {
  const suffix = PAGES[page].fileSuffix(lang);
  const chooseName = (kind: FileKind, defaultName: string) =>
    keys[`${kind}${page}`]?.replaceAll('{lang}', lang) ?? defaultName;
  return {
    current: chooseName('current', `current-subtitle${suffix}.txt`),
    history: chooseName('history', `historical-subtitles${suffix}.txt`),
  };
}
