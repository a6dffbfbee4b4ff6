import { columnOf } from '../../shared/show/script/cues';
import { languageName } from '../base/wording';

/** As `1:05`, or `1:01:05`. */
export const clock = (ms: number) =>
  `${ms <= -1000 ? '−' : ''}${new Date(Math.abs(ms))
    .toISOString()
    .slice(11, 19)
    .replace(/^00:0?|^0/, '')}`;

/** What becomes of the page's languages that a script lacks; `null` if it has them all. */
export function languageGap(languages: string[], shown: string[]): string | null {
  const missing = shown.filter((lang) => columnOf(languages, lang) < 0);
  const [first] = languages;
  if (!first || missing.length === 0) return null;
  const instead = missing.length === shown.length ? ` : elle s’affiche en ${languageName(first)}` : '';
  return `La conduite n’a rien en ${missing.map(languageName).join(', ')}${instead}.`;
}
