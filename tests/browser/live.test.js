// Running the show from the dock, in the three set-ups.
import { describe, expect, test } from 'vitest';
import { click, expectStatus, expectText, slider, unfold } from '../support/dock.js';
import { expectLines, linesOf, recordScreen, rowsOf, sleep, styleOf } from '../support/screen.js';
import { CURRENT, HISTORY, hosted, onServer, SETUPS } from '../support/setups.js';

const TIMING = 'Silence, retard et seconde langue';

describe.each(SETUPS)('%s', (_, start) => {
  test('« Effacer » removes the text for good, until the history is replaced', async () => {
    const { overlay, dock: open, write, append } = await start();
    write(HISTORY, 'Un\nDeux\n');
    write('historical-subtitles-fr.txt', 'Autre langue\n');
    const [page, dock] = [await overlay(), await open()];
    write(CURRENT, 'Une mauvaise traduction');
    await expectLines(page, ['Un', 'Deux', 'Une mauvaise traduction']);
    await click(dock, 'Effacer');
    await expectLines(page, []);
    write(CURRENT, 'Une mauvaise traduction qui grandit');
    await expectLines(page, ['qui grandit']);
    append(HISTORY, 'Une mauvaise traduction qui grandit.\n');
    write(CURRENT, 'Suite');
    await expectLines(page, ['qui grandit.', 'Suite']);
    await expectLines(await overlay(), ['qui grandit.', 'Suite']);

    write(HISTORY, 'Tout\nest\nneuf\n');
    await expectLines(page, ['Tout', 'est', 'neuf', 'Suite']);
    await dock.selectOption('[name=currentLang]', 'fr');
    append('historical-subtitles-fr.txt', 'Nouveau\n');
    await expectLines(page, ['Nouveau']);
  });

  test('a message replaces the text until « Retour au direct »; « Nouvelle séance » clears both pages', async () => {
    const { overlay, dock: open, write } = await start();
    write(CURRENT, 'Répétition');
    write('current-subtitle-page2.txt', 'Rehearsal');
    const [first, second, dock] = [await overlay(), await overlay('overlay2.html'), await open()];
    await dock.getByLabel('Message', { exact: true }).fill('Pause <b>café</b>...');
    await click(dock, 'Afficher le message');
    await expectLines(first, ['Pause <b>café</b>...']);
    await expectText(dock.locator('header'), /Message à l’antenne.*Pause/);
    await click(dock, 'Retour au direct');
    await expectLines(first, ['Répétition']);
    await click(dock, 'Texte d’exemple');
    await expect.poll(() => linesOf(first)).toContain('This is a sample subtitle.');

    await expectLines(second, ['Rehearsal']);
    await click(dock, 'Nouvelle séance');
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

  test('text leaves after a silence, and comes back neither with the next line nor with a reload', async () => {
    const { overlay, dock: open, write, append } = await start();
    const dock = await open();
    await unfold(dock, TIMING);
    await slider(dock, 'extras.clearAfter').fill('3');
    const page = await overlay();
    await page.waitForSelector('[data-subtitles]', { state: 'attached' });
    write(HISTORY, 'Un\n');
    await expectLines(page, ['Un']);
    await expectLines(page, []);
    await page.reload();
    await page.waitForSelector('[data-subtitles]', { state: 'attached' });
    const states = await recordScreen(page);
    await sleep(500);
    append(HISTORY, 'Deux\n');
    await expectLines(page, ['Deux']);
    expect(await states()).toEqual(['', 'Deux']);
  });

  test('a second language has its own rows, and looks different', async () => {
    const { overlay, dock: open, write, store } = await start();
    await store({ lineClamp: 2, highlight: true, highlightColor: 'black' });
    write(HISTORY, 'One\nTwo\nThree\n');
    write('historical-subtitles-fr.txt', `${'Une longue phrase. '.repeat(20)}\n`);
    const [page, dock] = [await overlay(), await open()];
    await unfold(dock, TIMING);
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
});

test('a delay holds text back; hiding and clearing act at once, and clearing drops what waits', async () => {
  const { overlay, dock: open, server } = await onServer();
  await server.post('/text', 'Un');
  const [page, dock] = [await overlay(), await open()];
  await expectLines(page, ['Un']);
  await unfold(dock, TIMING);
  await slider(dock, 'show.delay').fill('30');
  await expect.poll(async () => (await server.settings()).show).toEqual({ delay: 30 });
  const states = await recordScreen(page);
  await server.post('/text', 'Deux');
  await click(dock, 'Masquer');
  await expectLines(page, []);
  await click(dock, 'Afficher');
  await expectLines(page, ['Un']);
  await click(dock, 'Effacer');
  await expectLines(page, []);
  await slider(dock, 'show.delay').fill('0.5');
  await server.post('/text', 'Trois');
  await expectLines(page, ['Trois']);
  expect(await states()).toEqual(['Un', '', 'Un', '', 'Trois']);
});

test('/control clears an overlay that reads files of its own naming', async () => {
  const { overlay, server, write } = await onServer();
  write('direct.txt', 'Faux');
  const page = await overlay('overlay1.html?current1=direct.txt');
  await expectLines(page, ['Faux']);
  await server.post('/control/1/clear');
  await expectLines(page, []);
  write('direct.txt', 'Faux départ');
  await expectLines(page, ['départ']);
});

test('with a hosted API, the dock says that controls lag, and when the API drops a field', async () => {
  const { dock: open, api } = await hosted();
  api.keep = ({ show: _dropped, ...kept }) => kept;
  const dock = await open();
  await expectText(dock.locator('.desk'), /jusqu’à 5 s/);
  await unfold(dock, 'Position et défilement');
  await dock.check('[name="extras.rollUp"]');
  await click(dock, 'Effacer');
  await expectText(dock.locator('.desk'), /ne conserve pas le champ « show »/);
  expect(await dock.getByText('« extras »').count()).toBe(0);
});

test('the dock links to the transcripts, this one and the earlier ones', async () => {
  const { dock: open, server } = await onServer();
  const dock = await open();
  await server.post('/text', 'Répétition');
  await click(dock, 'Nouvelle séance');
  await click(dock, 'Valider');
  await expectStatus(dock, /effacées/);
  await server.post('/text', 'Spectacle');
  await unfold(dock, 'Transcription');
  const linked = async (name) =>
    (await fetch(await dock.getByRole('link', { name }).getAttribute('href'))).text();
  expect(await linked('SRT')).toMatch(/^1\n.* --> .*\nSpectacle\n\n$/);
  await dock.selectOption('[name=session]', { index: 1 });
  expect(await linked('Texte')).toBe('Répétition\n');
});
