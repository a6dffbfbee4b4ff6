// « Conduite », as an operator runs it.

import { expect, test } from 'vitest';
import {
  button,
  click,
  enter,
  expectStatus,
  expectTab,
  expectText,
  openTab,
  unfold,
} from '../support/dock.js';
import { openPhone } from '../support/phone.js';
import { expectLines, recordScreen, rowsOf } from '../support/screen.js';
import { bilingual, cueList, loadScript, pasteScript, subRip, timedScript } from '../support/script.js';
import { HISTORY, hosted, inObs, onServer } from '../support/setups.js';
import { watch } from '../support/watch.js';

const BOTH = { currentLang: 'en', extras: { secondLang: 'fr' } };
const cue = (n) => [`Sentence ${n}.`, `Phrase ${n}.`];
const expectPlace = (dock, text) => expectText(dock.locator('.cue-search'), text);

async function press(dock, ...keys) {
  for (const key of keys) await dock.keyboard.press(key);
}

test('a bilingual script is run by keyboard, mended, and left for the live text', async () => {
  const setup = await onServer();
  await setup.store(BOTH);
  setup.write(HISTORY, 'Live.\n');
  const [overlay, dock, other] = [await setup.overlay(), await setup.dock(), await setup.dock()];
  await expectLines(overlay, ['Live.']);
  const states = await recordScreen(overlay);
  await pasteScript(dock, `Gala\n${bilingual(60)}`);
  await expectText(
    dock.locator('dialog'),
    /60 répliques.*français \(fr\), anglais \(en\).*Toutes tiennent.*Gala/,
  );
  await press(dock, 'Enter');
  await dock.locator('.cues:focus').waitFor();
  await openTab(other, 'Conduite');
  await expectPlace(other, '0 / 60');
  expect(await states()).toEqual(['Live.']);

  await press(dock, ...Array(10).fill('Space'));
  await expectLines(overlay, cue(10));
  await expectPlace(other, '10 / 60');
  await expectTab(dock, /conduite/);
  await press(dock, 'ArrowUp', 'ArrowLeft', 'ArrowDown');
  await expectLines(overlay, cue(9));
  await press(dock, 'b');
  await expectLines(overlay, []);
  await dock.getByLabel('Chercher une réplique').fill('PHRASÉ 4');
  await press(dock, 'Enter', 'ArrowDown', 'Enter');
  await expectLines(overlay, cue(40));

  await press(dock, 'Tab', 'Tab', 'Enter', 'Tab');
  await dock.keyboard.insertText('My ');
  await press(dock, 'Enter');
  await expectLines(overlay, ['My Sentence 40.', 'Phrase 40.']);
  await expectText(cueList(other), /My Sentence 40/);

  await click(dock, 'Retour au direct');
  await expectLines(overlay, ['Live.']);
  setup.append(HISTORY, 'Present.\n');
  await expectLines(overlay, ['Live.', 'Present.']);
  await dock.reload();
  await click(dock, 'Suivant');
  await expectLines(overlay, cue(41));
  await pasteScript(dock, 'Autre.');
  await expectText(dock.locator('dialog'), /place dans la conduite actuelle sera perdue/);
});

test('ten clicks on one spot move ten cues; a hide beats a message, which beats a cue', async () => {
  const setup = await inObs();
  const [overlay, dock] = [await setup.overlay(), await setup.dock()];
  await loadScript(dock, bilingual(20));
  const box = await button(dock, 'Suivant').boundingBox();
  await dock.mouse.click(box.x + 5, box.y + 5, { clickCount: 10 });
  await expectLines(overlay, ['Sentence 10.']);
  expect(await button(dock, 'Suivant').boundingBox()).toEqual(box);
  for (const name of ['Précédent', 'Relever']) await click(dock, name);
  await press(dock, 'Space', 'Space');
  await expectLines(overlay, ['Sentence 11.']);
  await openTab(dock, 'Direct');
  await enter(dock.getByLabel('Message', { exact: true }), 'Pause');
  await expectLines(overlay, ['Pause']);
  await click(dock, 'Masquer');
  await expectLines(overlay, []);
  await openTab(dock, 'Conduite');
  await cueList(dock).getByText('Sentence 12.').click();
  await click(dock, 'Afficher');
  await expectLines(overlay, ['Pause']);
  await click(dock, 'Ôter le message, qui cache la conduite');
  await expectLines(overlay, ['Sentence 12.']);
  await click(dock, 'Effacer');
  await expectTab(dock, /blanc/);
  await expectLines(overlay, []);
});

test('a subtitle file plays with the dock closed and across a reload, and pauses', async () => {
  const setup = await inObs();
  const [overlay, dock] = [await setup.overlay(), await setup.dock()];
  await loadScript(
    dock,
    subRip([
      [0, 1000, 'Skipped.'],
      [60_000, 63_000, 'One,\ntwo.'],
      [63_000, 600_000, 'Three.'],
    ]),
  );
  await cueList(dock).getByText('One,').click();
  await expectLines(overlay, ['One,', 'two.']);
  const states = await recordScreen(overlay);
  await click(dock, 'Lecture');
  await button(dock, 'Pause').waitFor();
  await dock.close();
  await expectLines(overlay, ['Three.']);
  expect(await states()).toEqual(['One,|two.', 'Three.']);
  await overlay.reload();
  await expectLines(overlay, ['Three.']);

  const again = await setup.dock();
  await click(again, 'Pause');
  await button(again, 'Lecture').waitFor();
  const seconds = Number((await again.getByRole('timer').innerText()).split(':')[1]);
  await button(again, '0,5 s plus tard').click({ clickCount: 2 * (seconds - 2) });
  await expectText(again.getByRole('timer'), '1:02');
  await expectLines(overlay, ['One,', 'two.']);
});

test('a play goes by the server’s clock, on a PC that is an hour ahead, and outlives the server', async () => {
  const { overlay, browser, server, skip } = await onServer();
  const cues = [
    [0, 600_000, 'One.'],
    [600_000, 1_200_000, 'Two.'],
    [3_000_000, 5_000_000, 'An hour on.'],
  ];
  await server.post('/script/1', { script: timedScript(cues) });
  await browser.context.clock.install({ time: Date.now() + 3_600_000 });
  const { page, untilReceived } = await watch({ overlay }, 'overlay1.html');
  await server.post('/control/1/play');
  await expectLines(page, ['One.']);
  await untilReceived('An hour');
  await server.stop('SIGKILL');
  await skip(600_000);
  await expectLines(page, ['Two.']);
});

test('a bad paste or a cancelled one changes nothing, and a long cue is announced and shown whole', async () => {
  const setup = await inObs();
  await setup.store({ ...BOTH, lineClamp: 2, fontSize: '5vw' });
  const [overlay, dock] = [await setup.overlay(), await setup.dock()];
  const long = 'word '.repeat(150).trim();
  await pasteScript(dock, `fr\ten\nUn.\tOne.\n${long}\t${long}`);
  await expectText(dock.locator('dialog'), /1 réplique trop longue.*nº 2/);
  await click(dock, 'Valider');
  await cueList(dock).waitFor();
  await pasteScript(dock, 'a\n'.repeat(5001));
  await expectStatus(dock, /Conduite non chargée : la conduite a 5001 répliques/);
  await pasteScript(dock, 'Autre.');
  await click(dock, 'Annuler');
  await cueList(dock).getByText(long).first().click();
  await expectLines(overlay, [long, long]);
  const rows = await rowsOf(overlay);
  expect(rows.filter(({ top, bottom }) => top < 0 || bottom > 540)).toEqual([]);
});

test('a script that would leave the settings no room is refused, and the former one stays', async () => {
  const dock = await (await inObs()).dock();
  await loadScript(dock, 'Un.');
  await dock.evaluate(() => localStorage.setItem('filler', 'x'.repeat(4_200_000)));
  await pasteScript(dock, `${'a'.repeat(1000)}\n`.repeat(800));
  await click(dock, 'Remplacer');
  await expectStatus(dock, /non chargée : le stockage du navigateur est plein/);
  await expectPlace(dock, '0 / 1');
});

test('hosted: only the cue on air travels, to overlays and phones, and nothing plays', async () => {
  const setup = await hosted();
  const [overlay, dock, phone] = [await setup.overlay(), await setup.dock(), await openPhone(setup)];
  await loadScript(
    dock,
    subRip([
      [0, 1000, 'One.'],
      [1000, 2000, 'Two.'],
    ]),
  );
  await unfold(dock, 'Charger une');
  await expectText(dock.locator('#conduite'), /5 s de retard.*pas de lecture minutée/);
  expect(await button(dock, 'Lecture').count()).toBe(0);
  await Promise.all([dock.waitForResponse('**/save-*'), click(dock, 'Suivant')]);
  await setup.skip(5000);
  for (const page of [overlay, phone]) await expectLines(page, ['One.']);
  expect(JSON.stringify(setup.api.settings)).not.toContain('Two.');
});

test('outside OBS, a file is read in its own encoding', async () => {
  const dock = await (await onServer()).dock();
  await openTab(dock, 'Conduite');
  const buffer = Buffer.from(subRip([[0, 1000, 'Été']]), 'latin1');
  await dock.setInputFiles('#conduite input[type=file]', { name: 'a.srt', mimeType: 'text/plain', buffer });
  await click(dock, 'Valider');
  await expectText(cueList(dock), /Été/);
});

test('a step restyles no more of the dock in a long list than in a short one', async () => {
  async function restyled(count) {
    const dock = await (await inObs()).dock();
    await loadScript(dock, bilingual(count));
    await dock.getByLabel('Chercher une réplique').fill(String(count / 2));
    await dock.locator('.cue').first().click();
    await expectPlace(dock, `${count / 2} / ${count}`);
    const browser = dock.context().browser();
    await browser.startTracing(dock, { categories: ['devtools.timeline'] });
    await press(dock, 'Space');
    await expectPlace(dock, `${count / 2 + 1} / ${count}`);
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    const passes = traceEvents.filter(({ name }) => name === 'UpdateLayoutTree');
    return Math.max(...passes.map(({ args }) => args.elementCount ?? 0));
  }
  const [short, long] = [await restyled(10), await restyled(400)];
  expect(short).toBeGreaterThan(0);
  // The cues that enter and leave the page are the difference.
  expect(long).toBeLessThan(short + 60);
});

test('loading offers both languages, and the keys work after a reload and from any button', async () => {
  const setup = await inObs();
  const [overlay, dock] = [await setup.overlay(), await setup.dock()];
  await pasteScript(dock, bilingual(9));
  await dock.getByLabel('Afficher les deux langues').check();
  await click(dock, 'Valider');
  await dock.locator('.cues:focus').waitFor();
  await dock.reload();
  await dock.locator('.steps button:enabled').first().waitFor();
  await press(dock, 'Space', 'F5', 'PageDown');
  await expectLines(overlay, cue(2));
  await click(dock, 'Relever');
  await press(dock, 'Space');
  await dock.getByLabel('Chercher une réplique').press('Space');
  await openTab(dock, 'Glossaire');
  await press(dock, 'PageDown');
  await openTab(dock, 'Conduite');
  await press(dock, 'ArrowRight');
  await expectLines(overlay, cue(4));
  await button(dock, 'Rabaisser').waitFor();
});
