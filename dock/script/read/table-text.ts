// A script as a table for a spreadsheet, which loads again unchanged.
import { tsvFormatRows } from 'd3-dsv';
import { isTimed, type Script } from '../../../shared/settings/script';
import { capitalised, languageName } from '../../base/wording';

/** In the notes, for a cue that would otherwise be an empty row. */
export const BLANK_NOTE = '(blanc)';

/** A spreadsheet would take such a cell for a formula, and an apostrophe in front stops that. */
const escapeFormula = (cell: string) => cell.replace(/^'*[=+\-@]/, "'$&");
export const unescapeFormula = (cell: string) => cell.replace(/^'(?='*[=+\-@])/, '');

const writeTime = (ms = 0) =>
  `${String(Math.floor(ms / 3_600_000)).padStart(2, '0')}:${new Date(ms).toISOString().slice(14, 23)}`;

export function writeTable(script: Script): string {
  const times = isTimed(script) ? (['start', 'end'] as const) : [];
  const names = script.languages.map((lang) => (lang ? capitalised(languageName(lang)) : 'Texte'));
  const header = ['Nº', ...times.map((each) => (each === 'start' ? 'Début' : 'Fin')), ...names, 'Note'];
  const rows = script.cues.flatMap((cue) => {
    const cells = [cue.number ?? '', ...times.map((each) => writeTime(cue[each])), ...cue.texts];
    const headings = cue.heading
      ?.split('\n')
      .map((heading) => header.map((_, at) => (at === 0 ? heading : '')));
    return [...(headings ?? []), [...cells, cue.note ?? (cells.some(Boolean) ? '' : BLANK_NOTE)]];
  });
  return tsvFormatRows([header, ...rows].map((cells) => cells.map(escapeFormula)));
}
