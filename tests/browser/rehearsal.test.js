// A cue sheet, from the spreadsheet through a rehearsal and back.
import { tsvFormatRows, tsvParseRows } from 'd3-dsv';
import { expect, test } from 'vitest';
import { click, expectText, openTab, UNDO, unfold } from '../support/dock.js';
import { expectLines } from '../support/screen.js';
import { cueList, loadScript, pasteScript } from '../support/script.js';
import { inObs, onServer } from '../support/setups.js';

const row = (n) =>
  n % 10 === 0
    ? [n, '', '', '', 'NOIR']
    : [n, n % 2 ? 'CARMEN' : 'JOSÉ', `<i>Phrase</i> ${n}.`, `Sentence ${n}.`, ''];
const act = (name, from) => [
  [name, '', '', '', ''],
  ...Array.from({ length: 200 }, (_, at) => row(from + at)),
];
const SHEET = tsvFormatRows([
  ['Nº', 'Personnage', 'Français', 'English', 'Note'],
  ...act('ACTE I', 101),
  ...act('ACTE II', 301),
]);

const findCue = (dock, text) => cueList(dock).getByRole('listitem').filter({ hasText: text });

async function copyTable(dock) {
  await unfold(dock, 'Charger une autre');
  await click(dock, 'Copier le tableau');
  return dock.getByLabel('Texte de la conduite').inputValue();
}

test.each([
  ['OBS alone', inObs],
  ['the server', onServer],
])('with %s, a sheet is edited in place from two docks, copied back and loaded again', async (_, start) => {
  const setup = await start();
  await setup.store({ currentLang: 'fr' });
  const [overlay, dock] = [await setup.overlay(), await setup.dock(1, { width: 300, height: 640 })];
  await loadScript(dock, SHEET);
  const other = await openTab(await setup.dock(), 'Conduite');
  await dock.getByLabel('Aller à').selectOption({ label: 'ACTE II' });
  await findCue(dock, 'Sentence 303.').getByText('Sentence 303.').click();
  await expectLines(overlay, ['Phrase 303.']);
  expect(await overlay.locator('[data-line] i').textContent()).toBe('Phrase');

  await click(findCue(other, 'Sentence 302.'), 'Corriger');
  await click(other, 'Supprimer');
  await other.getByText('Réplique 302 supprimée.').waitFor();
  await click(findCue(dock, 'Sentence 303.'), 'Corriger');
  await dock.getByLabel('Correction (fr)').fill('Corrigée.');
  await dock.getByLabel('Note', { exact: true }).fill('plus lent');
  await click(dock, 'Insérer après');
  await expectLines(overlay, ['Corrigée.']);
  await dock.getByRole('button', { name: 'Insérer après' }).waitFor({ state: 'detached' });
  await dock.keyboard.insertText('- Ajoutée.');
  await dock.keyboard.press('Enter');
  await expectText(cueList(other), /301 .* 303 Corrigée\. Sentence 303\. plus lent 303a - Ajoutée\./);
  await expectText(other.locator('.cue-search'), '202 / 400');
  await click(other, UNDO);
  await findCue(dock, 'Sentence 302.').waitFor();
  await dock.keyboard.press('Space');
  await expectLines(overlay, ['- Ajoutée.']);

  const table = await copyTable(dock);
  expect(tsvParseRows(table).slice(202, 207)).toEqual([
    ['ACTE II', '', '', ''],
    ['301', '<i>Phrase</i> 301.', 'Sentence 301.', 'CARMEN'],
    ['302', '<i>Phrase</i> 302.', 'Sentence 302.', 'JOSÉ'],
    ['303', 'Corrigée.', 'Sentence 303.', 'plus lent'],
    ['303a', "'- Ajoutée.", '', ''],
  ]);
  await pasteScript(dock, SHEET);
  await expectText(dock.locator('dialog'), /2 modifications seront perdues.*303 Corrigée.*303a - Ajoutée/);
  await click(dock.locator('dialog'), 'Annuler');
  await loadScript(dock, table.replace('\n', '\n1\tOuverture.\tOverture.\t\n'));
  await expectText(other.locator('.cue-search'), '205 / 402');
  await dock.keyboard.press('Space');
  await expectLines(overlay, ['Phrase 304.']);

  await click(findCue(dock, 'Sentence 306.'), 'Corriger');
  await dock.keyboard.insertText(' Oui.');
  await dock.keyboard.press('Enter');
  await dock.keyboard.press('Space');
  await expectLines(overlay, ['Phrase 305.']);
  await click(findCue(dock, 'Sentence 305.'), 'Corriger');
  await click(dock, 'Supprimer');
  await expectText(dock.locator('.banner').filter({ visible: true }), /Réplique.*Phrase 305/);
});

test('a table from a word processor keeps its columns and its italics', async () => {
  const dock = await (await inObs()).dock();
  await unfold(dock, 'Charger une');
  const html = `<style>p {}</style><p>Carmen</p><table>
    <tr><td><p><b>Français</b></p></td><td><p>English</p></td></tr>
    <tr><td><p><i>Prends
      garde</i></p><p>à toi</p></td><td><span style="font-style:italic">Beware</span></td></tr></table>`;
  await dock.getByLabel('Texte de la conduite').evaluate((field, html) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/html', html);
    field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, html);
  for (const name of ['Charger la conduite', 'Valider']) await click(dock, name);
  await dock.locator('.cues:focus').waitFor();
  expect(tsvParseRows(await copyTable(dock))[1]).toEqual([
    '',
    '<i>Prends garde</i>\nà toi',
    '<i>Beware</i>',
    '',
  ]);
});
