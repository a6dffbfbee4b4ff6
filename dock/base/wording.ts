// Small pieces of the dock's French.
import * as v from 'valibot';
import { LANGUAGES, normalizeLanguageCode } from '../../shared/base/pages';
import type { Variant } from '../../shared/link/connection/variant';
import { language } from '../../shared/settings/schema';

/** Makes a cause fit after a colon: `Le disque est plein` becomes `le disque est plein.` */
export const toSentenceEnd = (cause: string) =>
  `${cause.replace(/^\p{Lu}(?=[\p{Ll}’])/u, (first) => first.toLowerCase()).replace(/\.$/, '')}.`;

export const formatCount = (amount: number, one: string, many = `${one}s`) =>
  `${amount} ${amount > 1 ? many : one}`;

export const formatDecimal = (value: number) => String(value).replace('.', ',');

/** A language's French name, in lower case; `undefined` for a code that this browser does not know. */
export function findLanguageName(code: string): string | undefined {
  try {
    const tag = code.replaceAll('_', '-');
    const name =
      LANGUAGES[code]?.toLowerCase() ?? new Intl.DisplayNames(['fr'], { type: 'language' }).of(tag);
    return name?.toLowerCase() === tag.toLowerCase() ? undefined : name;
  } catch {
    return undefined;
  }
}

export const describeLanguage = (code: string) => `${findLanguageName(code) ?? 'autre'} (${code})`;

export const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Gives, for example, `Vertical · ES`. */
export const describeVariant = ({ look, lang }: Variant) =>
  [look, lang?.toUpperCase()].filter(Boolean).join(' · ');

export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 60) return `${seconds} s`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

export const formatDateTime = (time: number | string) =>
  new Date(time).toLocaleString('fr-FR', { dateStyle: 'short', timeStyle: 'short' });

/** The first few names of a list, each in quotes. */
export const quoteNames = (names: string[]) =>
  `« ${names.slice(0, 12).join(' », « ')} »${names.length > 12 ? '…' : ''}`;

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** ISO 639 has withdrawn these, and browsers still give them the names of `id`, `he`, `yi`, `jv`, `ro` and `sr`. */
const WITHDRAWN = ['in', 'iw', 'ji', 'jw', 'mo', 'sh'];
/** Every code to try, since no browser lists the languages that it can name. */
export const TWO_LETTER_CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
  (code) => !WITHDRAWN.includes(code),
);

/** Reads a language's French name or its code: `roumain` and `RO` both give `ro`. */
export function parseLanguage(text: string): string | null {
  const isNamed = (code: string) =>
    findLanguageName(code)?.localeCompare(text, 'fr', { sensitivity: 'base' }) === 0;
  return TWO_LETTER_CODES.find(isNamed) ?? (v.is(language, text) ? normalizeLanguageCode(text) : null);
}

export const describeMissingFont = (file: string) =>
  `« ${file} » manque dans le dossier fonts, ou est illisible : Arial la remplace.`;
