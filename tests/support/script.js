// Scripts, as people paste them and as they are stored.
import { click, unfold } from './dock.js';

const clockOf = (ms) => new Date(ms).toISOString().slice(11, 23).replace('.', ',');

/** From `[start, end, text]`, in milliseconds. */
export const subRip = (cues) =>
  cues
    .map(([start, end, text], index) => `${index + 1}\n${clockOf(start)} --> ${clockOf(end)}\n${text}\n`)
    .join('\n');

export const bilingual = (count) =>
  [
    'Français\tEnglish',
    ...Array.from({ length: count }, (_, at) => `Phrase ${at + 1}.\tSentence ${at + 1}.`),
  ].join('\n');

export const scriptOf = (rows, languages = ['']) => ({
  id: 'script',
  languages,
  cues: rows.map((row) => ({ texts: [row].flat() })),
});

export const timedScript = (cues) => ({
  id: 'timed',
  languages: [''],
  cues: cues.map(([start, end, text]) => ({ texts: [text], start, end })),
});

export const cueList = (dock) => dock.getByRole('list', { name: 'Répliques' });

/** Stops at the dock's question. */
export async function pasteScript(dock, text) {
  await unfold(dock, 'Charger une');
  await dock
    .getByLabel('Texte de la conduite')
    .evaluate((field, value) => Object.assign(field, { value }), text);
  await click(dock, 'Charger la conduite');
}

export async function loadScript(dock, text) {
  await pasteScript(dock, text);
  await dock.locator('dialog [type=submit]').click();
  await dock.locator('.cues:focus').waitFor();
}
