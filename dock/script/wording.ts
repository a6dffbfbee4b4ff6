import { findLanguageColumn } from '../../shared/show/script/cues';
import { describeLanguage } from '../base/wording';

/** Writes a time as `1:05`, or as `1:01:05` from one hour on. */
export function formatClock(ms: number): string {
  const sign = ms <= -1000 ? '−' : '';
  const padded = new Date(Math.abs(ms)).toISOString().slice(11, 19);
  return sign + padded.replace(/^00:0?|^0/, '');
}

/** Warns of the languages that the page shows and a script lacks; `null` if it has them all. */
export function describeMissingLanguages(languages: string[], shown: string[]): string | null {
  const missing = shown.filter((lang) => findLanguageColumn(languages, lang) < 0);
  const [first] = languages;
  if (!first || missing.length === 0) return null;
  const instead = missing.length === shown.length ? ` : elle s’affiche en ${describeLanguage(first)}` : '';
  return `La conduite n’a rien en ${missing.map(describeLanguage).join(', ')}${instead}.`;
}
