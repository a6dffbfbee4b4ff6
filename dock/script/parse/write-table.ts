// Writes a script as a table for a spreadsheet. Pasted back, the table gives the same script.
import { tsvFormatRows } from 'd3-dsv';
import { isTimed, type Script } from '../../../shared/settings/script';
import { capitalise, describeLanguage } from '../../base/wording';

/** The note written for a blank cue, whose row would otherwise be empty and be skipped. */
export const BLANK_NOTE = '(blanc)';

/** A spreadsheet takes a cell such as `- Oui` for a formula, unless an apostrophe comes first. */
const escapeFormula = (cell: string) => cell.replace(/^'*[=+\-@]/, "'$&");
export const unescapeFormula = (cell: string) => cell.replace(/^'(?='*[=+\-@])/, '');

const writeTime = (ms = 0) =>
  `${String(Math.floor(ms / 3_600_000)).padStart(2, '0')}:${new Date(ms).toISOString().slice(14, 23)}`;

export function writeTable(script: Script): string {
  const timeFields = isTimed(script) ? (['start', 'end'] as const) : [];
  const names = script.languages.map((lang) => (lang ? capitalise(describeLanguage(lang)) : 'Texte'));
  const header = [
    'Nº',
    ...timeFields.map((field) => (field === 'start' ? 'Début' : 'Fin')),
    ...names,
    'Note',
  ];
  const rows = script.cues.flatMap((cue) => {
    const cells = [cue.number ?? '', ...timeFields.map((field) => writeTime(cue[field])), ...cue.texts];
    const headingRows = cue.heading
      ?.split('\n')
      .map((heading) => header.map((_, at) => (at === 0 ? heading : '')));
    const note = cue.note ?? (cells.some(Boolean) ? '' : BLANK_NOTE);
    return [...(headingRows ?? []), [...cells, note]];
  });
  return tsvFormatRows([header, ...rows].map((cells) => cells.map(escapeFormula)));
}
