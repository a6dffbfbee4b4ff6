// The labels of the reader's page, in each language. All but `cutOff` are only spoken, by a screen reader.
import { toLanguageTag } from '../../shared/text/language/direction';

const LABELS: Record<string, Record<string, string>> = {
  en: {
    language: 'Language',
    smaller: 'Smaller text',
    larger: 'Larger text',
    theme: 'Light or dark',
    newest: 'Latest line',
    cutOff: 'No connection',
  },
  fr: {
    language: 'Langue',
    smaller: 'Texte plus petit',
    larger: 'Texte plus grand',
    theme: 'Clair ou sombre',
    newest: 'Dernière ligne',
    cutOff: 'Pas de connexion',
  },
  es: {
    language: 'Idioma',
    smaller: 'Texto más pequeño',
    larger: 'Texto más grande',
    theme: 'Claro u oscuro',
    newest: 'Última línea',
    cutOff: 'Sin conexión',
  },
  de: {
    language: 'Sprache',
    smaller: 'Kleinere Schrift',
    larger: 'Größere Schrift',
    theme: 'Hell oder dunkel',
    newest: 'Neueste Zeile',
    cutOff: 'Keine Verbindung',
  },
  it: {
    language: 'Lingua',
    smaller: 'Testo più piccolo',
    larger: 'Testo più grande',
    theme: 'Chiaro o scuro',
    newest: 'Ultima riga',
    cutOff: 'Nessuna connessione',
  },
  pt: {
    language: 'Idioma',
    smaller: 'Texto menor',
    larger: 'Texto maior',
    theme: 'Claro ou escuro',
    newest: 'Última linha',
    cutOff: 'Sem conexão',
  },
  ar: {
    language: 'اللغة',
    smaller: 'تصغير النص',
    larger: 'تكبير النص',
    theme: 'فاتح أو داكن',
    newest: 'أحدث سطر',
    cutOff: 'لا يوجد اتصال',
  },
};

/** Returns `pt` for `pt-BR`. */
export const dropRegion = (lang: string) => lang.toLowerCase().replace(/[-_].*/, '');

/** A label in this language, else in English. */
export const translateLabel = (name: string, lang: string) =>
  (LABELS[dropRegion(lang)] ?? LABELS.en)?.[name] ?? '';

/** Returns `Deutsch` for `de`, or the code itself if the browser has no name for it. */
export function findNativeName(lang: string): string {
  const tag = toLanguageTag(lang);
  try {
    const name = new Intl.DisplayNames([tag, 'en'], { type: 'language' }).of(tag) ?? tag;
    return name.replace(/^\p{sc=Latin}|^\p{sc=Cyrillic}/u, (first) => first.toLocaleUpperCase(tag));
  } catch {
    return tag;
  }
}
