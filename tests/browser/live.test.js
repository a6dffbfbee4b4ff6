// Running the show from the dock.
import { expect, test } from 'vitest';
import {
  button,
  chooseInMenu,
  click,
  expectStatus,
  expectTab,
  expectText,
  jsonOf,
  lineItem,
  openTab,
  setDelay,
  slider,
  unfold,
} from '../support/dock.js';
import { expectLines, linesOf, recordScreen, rowsOf, styleOf, untilDrawn } from '../support/screen.js';
import { CURRENT, HISTORY, hosted, inObs, onServer } from '../support/setups.js';

test('« Effacer » removes the text for good, in every language', async () => {
  const { overlay, dock: open, write, append } = await inObs();
  write(HISTORY, 'Un\nDeux\n');
  write('historical-subtitles-fr.txt', 'Autre langue\n');
  const [page, dock] = [await overlay(), await open()];
  write(CURRENT, 'Une mauvaise traduction');
  await expectLines(page, ['Un', 'Deux', 'Une mauvaise traduction']);
  await click(dock, 'Effacer');
  await expectLines(page, []);
  await expect.poll(async () => (await jsonOf(dock)).show.cleared.marks).toHaveProperty('fr');
  write(CURRENT, 'Une mauvaise traduction qui grandit');
  await expectLines(page, ['qui grandit']);
  await dock.selectOption('[name=currentLang]', 'fr');
  append('historical-subtitles-fr.txt', 'Nouveau\n');
  await expectLines(page, ['Nouveau']);
});

test('a message replaces the text until « Retour au direct »; « Nouvelle séance » clears both pages', async () => {
  const { overlay, dock: open, write } = await onServer();
  write(CURRENT, 'Répétition');
  write('current-subtitle-page2.txt', 'Rehearsal');
  const [first, second, dock] = [await overlay(), await overlay('overlay2.html'), await open()];
  await openTab(dock, 'Direct');
  await dock.getByLabel('Message', { exact: true }).fill('Pause <b>café</b>...');
  await click(dock, 'Afficher le message');
  await expectLines(first, ['Pause <b>café</b>...']);
  await expectText(dock.locator('.banner'), /Message à l’antenne.*Pause/);
  await click(dock, 'Retour au direct');
  await expectLines(first, ['Répétition']);
  await openTab(dock, 'Style');
  await click(dock, 'Texte d’exemple');
  await expect.poll(() => linesOf(first)).toContain('This is a sample subtitle.');

  await expectLines(second, ['Rehearsal']);
  await chooseInMenu(dock, 'Nouvelle séance');
  await click(dock, 'Valider');
  await expectStatus(dock, /les deux pages sont effacées/);
  await expectLines(first, []);
  await expectLines(second, []);
  // Page 2 had nothing stored, and still reads the language that it did.
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await dock.keyboard.press('Control+z');
  await expectText(dock.locator('nav'), /Page 2 EN/);
  write('current-subtitle-page2.txt', 'The show');
  await expectLines(second, ['The show']);
});

test('text leaves after the silence that the dock sets, and a reload does not bring it back', async () => {
  const { overlay, dock: open, write, append, skip } = await inObs({ clock: true });
  const dock = await open();
  await unfold(dock, 'Rythme');
  await slider(dock, 'extras.clearAfter').fill('60');
  write(HISTORY, 'Un\n');
  const page = await overlay();
  await expectLines(page, ['Un']);
  await skip(60_000);
  await expectLines(page, []);
  await page.reload();
  await untilDrawn(page);
  const states = await recordScreen(page);
  append(HISTORY, 'Deux\n');
  await expectLines(page, ['Deux']);
  expect(await states()).toEqual(['', 'Deux']);
});

test('a second language has its own rows, and looks different', async () => {
  const { overlay, dock: open, write, store } = await inObs();
  await store({ lineClamp: 2, highlight: true, highlightColor: 'black' });
  write(HISTORY, 'One\nTwo\nThree\n');
  write('historical-subtitles-fr.txt', `${'Une longue phrase. '.repeat(20)}\n`);
  const [page, dock] = [await overlay(), await open()];
  await dock.selectOption('[name="extras.secondLang"]', 'fr');
  await expect
    .poll(async () => (await rowsOf(page)).map(({ text }) => /phrase/.test(text) || text))
    .toEqual(['Two', 'Three', true, true]);
  for (const property of ['color', 'fontStyle', 'fontSize']) {
    expect(await styleOf(page, property, '[lang=fr][data-second] [data-line]')).not.toBe(
      await styleOf(page, property),
    );
  }
});

test('a delay holds text back; hiding and clearing act at once, and clearing drops what waits', async () => {
  const { overlay, dock: open, server } = await onServer();
  await server.post('/text', 'Un');
  const [page, dock] = [await overlay(), await open()];
  await expectLines(page, ['Un']);
  await setDelay(dock, 30);
  await openTab(dock, 'Style');

  await expect.poll(async () => (await server.settings()).show).toEqual({ delay: 30 });
  // The overlay has the delay once it has what was saved after it.
  await dock.check('[name=italic]');
  await expect.poll(() => styleOf(page, 'fontStyle')).toBe('italic');
  const states = await recordScreen(page);
  await server.post('/text', 'Deux');
  await click(dock, 'Masquer');
  await expectLines(page, []);
  await click(dock, 'Afficher');
  await expectLines(page, ['Un']);
  await click(dock, 'Effacer');
  await expectLines(page, []);
  await setDelay(dock, 0.5);
  await server.post('/text', 'Trois');
  await expectLines(page, ['Trois']);
  expect(await states()).toEqual(['Un', '', 'Un', '', 'Trois']);
});

test('with a hosted API, the dock says that controls lag, and when the API drops a field', async () => {
  const { dock: open, api } = await hosted();
  api.keep = ({ show: _dropped, ...kept }) => kept;
  const dock = await open();
  await openTab(dock, 'Direct');
  await expectText(dock.locator('.desk'), /jusqu’à 5 s/);
  await unfold(dock, 'Position et défilement');
  await dock.check('[name="extras.rollUp"]');
  await click(dock, 'Effacer');
  await expectText(dock.getByRole('alert'), /ne conserve pas le champ « show »/);
  expect(await dock.getByText('« extras »').count()).toBe(0);
});

test.each([
  ['OBS alone', inObs],
  ['a hosted API', hosted],
  ['the server', onServer],
])('with %s, speech under a message shows on no page that opens later, in any language', async (_, start) => {
  const setup = await start();
  await setup.store({ show: { message: 'Pause' } });
  const dock = await openTab(await setup.dock(), 'Direct');
  await button(dock, 'Retour au direct').waitFor();
  await expectTab(dock, /message|aucune source/);
  setup.append(HISTORY, 'Is this thing on?\n');
  setup.append('historical-subtitles-fr.txt', 'Est-ce que ça marche ?\n');
  await expectText(lineItem(dock, 'Is this thing on?'), /non affichée/);
  await click(dock, 'Retour au direct');
  await expect
    .poll(async () => (await jsonOf(dock)).show ?? {})
    .toEqual(setup.server ? {} : { resumed: expect.anything() });
  await dock.selectOption('#direct [name=currentLang]', 'fr');
  await expectTab(dock, /FR/);
  const overlay = await setup.overlay();
  await untilDrawn(overlay);
  setup.append('historical-subtitles-fr.txt', 'Bonsoir.\n');
  await expectLines(overlay, ['Bonsoir.']);
});

// Its steps must fit in the 3 s for which a translation is awaited, so it stays out of the crowded pass.
test('a translation of what was said under a message stays off, though it comes after the return', {
  tags: ['long'],
}, async () => {
  const { server, overlay, dock: open, store } = await onServer();
  await store({ extras: { secondLang: 'fr' } });
  await server.post('/text?lang=fr', 'Bonsoir.');
  await server.post('/text', 'Good evening.');
  await server.post('/control/1/message', 'Pause');
  const [page, dock] = [await overlay(), await openTab(await open(), 'Direct')];
  await lineItem(dock, 'Bonsoir.').waitFor();
  await server.post('/text', 'Off mic.');
  await lineItem(dock, 'Off mic.').waitFor();
  await server.post('/control/1/live');
  await expect.poll(async () => (await server.settings()).show?.resumed?.awaited).toEqual({ fr: 1 });
  for (const text of ['Hors micro.', 'Reprenons.']) await server.post('/text?lang=fr', text);
  await expectLines(page, ['Good evening.', 'Bonsoir.', 'Reprenons.']);
});
