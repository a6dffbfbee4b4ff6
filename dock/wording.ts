// Small pieces of the dock's French.
import { LANGUAGES } from '../shared/pages';

/** A cause as a sentence's end, whether or not it came with its own full stop. */
export const ending = (cause: string) => `${cause.replace(/\.$/, '')}.`;

export const count = (amount: number, one: string, many = `${one}s`) =>
  `${amount} ${amount > 1 ? many : one}`;

export const decimal = (value: number) => String(value).replace('.', ',');

export const languageName = (code: string) => `${(LANGUAGES[code] ?? 'autre').toLowerCase()} (${code})`;

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 60) return `${seconds} s`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

export const dateTime = (time: number | string) =>
  new Date(time).toLocaleString('fr-FR', { dateStyle: 'short', timeStyle: 'short' });

/** The first few names of a list, each in quotes. */
export const quoted = (names: string[]) =>
  `« ${names.slice(0, 12).join(' », « ')} »${names.length > 12 ? '…' : ''}`;
