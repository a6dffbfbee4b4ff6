// The page's few words. All but `cutOff` are only spoken, by a screen reader.
import { languageTag } from '../../shared/text/language/direction';

const NAMES = ['language', 'smaller', 'larger', 'theme', 'newest', 'cutOff'] as const;

const WORDS: Record<string, string[]> = {
  en: ['Language', 'Smaller text', 'Larger text', 'Light or dark', 'Latest line', 'No connection'],
  fr: [
    'Langue',
    'Texte plus petit',
    'Texte plus grand',
    'Clair ou sombre',
    'Dernière ligne',
    'Pas de connexion',
  ],
  es: ['Idioma', 'Texto más pequeño', 'Texto más grande', 'Claro u oscuro', 'Última línea', 'Sin conexión'],
  de: [
    'Sprache',
    'Kleinere Schrift',
    'Größere Schrift',
    'Hell oder dunkel',
    'Neueste Zeile',
    'Keine Verbindung',
  ],
  it: [
    'Lingua',
    'Testo più piccolo',
    'Testo più grande',
    'Chiaro o scuro',
    'Ultima riga',
    'Nessuna connessione',
  ],
  pt: ['Idioma', 'Texto menor', 'Texto maior', 'Claro ou escuro', 'Última linha', 'Sem conexão'],
  ar: ['اللغة', 'تصغير النص', 'تكبير النص', 'فاتح أو داكن', 'أحدث سطر', 'لا يوجد اتصال'],
};

/** `pt` for `pt-BR`. */
export const baseLanguage = (lang: string) => lang.toLowerCase().replace(/[-_].*/, '');

/** A word in this language, else in English. */
export const word = (name: string, lang: string) =>
  (WORDS[baseLanguage(lang)] ?? WORDS.en)?.[(NAMES as readonly string[]).indexOf(name)] ?? '';

/** A language's name in itself, else its code. */
export function ownName(lang: string): string {
  const tag = languageTag(lang);
  try {
    const name = new Intl.DisplayNames([tag, 'en'], { type: 'language' }).of(tag) ?? tag;
    return name.replace(/^\p{sc=Latin}|^\p{sc=Cyrillic}/u, (first) => first.toLocaleUpperCase(tag));
  } catch {
    return tag;
  }
}
