import { expect, test } from 'vitest';
import {
  click,
  drag,
  expectStatus,
  expectText,
  jsonOf,
  presetNames,
  savePreset,
  slider,
} from '../support/dock.js';
import { FAULTS } from '../support/hosts.js';
import { expectLines, recordScreen, styleOf } from '../support/screen.js';
import { CURRENT, HISTORY, hosted, onServer } from '../support/setups.js';
import { EDITOR_DEFAULTS } from '../support/spec-api.js';

const expectColor = (page, color) => expect.poll(() => styleOf(page, 'color')).toBe(color);

async function onAir() {
  const setup = await onServer();
  setup.write(HISTORY, 'Avant\n');
  await setup.store({ color: 'red' });
  const page = await setup.overlay();
  await expectLines(page, ['Avant']);
  setup.write(CURRENT, 'Pendant');
  await expectLines(page, ['Avant', 'Pendant']);
  return { ...setup, page };
}

test('the server dies and comes back: the picture stays, and push resumes', async () => {
  const { page, server, write } = await onAir();
  await recordScreen(page);
  await server.stop('SIGKILL');
  await expect.poll(() => page.errors).toHaveLength(2);
  expect(await page.evaluate(() => window.mutations)).toBe(0);
  await server.again();
  // With polling refused, only push can bring this.
  await page.route(/lines|get-vmix/, (route) => route.abort());
  write(CURRENT, 'Après');
  await server.save({ color: 'blue' });
  await expectLines(page, ['Avant', 'Après']);
  await expectColor(page, 'rgb(0, 0, 255)');
});

test('a dock that loses its API says so, and saves what waits on its return, even after a reload', async () => {
  const { dock: open, api, store, skip } = await hosted();
  await store({ color: 'red', show: { message: 'Pause' } });
  const dock = await open();
  api.fault = FAULTS.html;
  await dock.check('[name=bold]');
  await expectStatus(dock, /Réglages non enregistrés/);
  await click(dock, 'Masquer');
  await click(dock, 'Retour au direct');
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await expectStatus(dock, /Réglages de la page 1 non enregistrés/);
  await dock.reload();
  await expectStatus(dock, /Réglages non chargés/);
  api.fault = null;
  await skip(5000);
  const saved = { ...EDITOR_DEFAULTS, color: 'red', bold: true, hideSubtitles: true };
  await expect.poll(() => api.settings[1]).toEqual(saved);
  await expectStatus(dock, /^$/);
});

test('two docks on one page share their edits and presets, and a save undoes no remote hide', async () => {
  const { dock: open, server } = await onServer();
  const [first, second] = [await open(), await open()];
  await first.check('[name=bold]');
  await expect.poll(() => second.isChecked('[name=bold]')).toBe(true);
  const overtake = async (route) => {
    await server.post('/control/1/hide');
    await route.continue();
  };
  await second.route('**/save-*', overtake, { times: 1 });
  await second.check('[name=italic]');
  await expect.poll(() => jsonOf(first)).toMatchObject({ bold: true, italic: true, hideSubtitles: true });
  await savePreset(first, 'Commun');
  await expect.poll(() => presetNames(second)).toEqual(['Commun']);
  expect(second.errors).toEqual([]);
});

test('a change from elsewhere moves no held slider or typed text, and a drag does not undo it', async () => {
  const { dock: open, server } = await onServer();
  const dock = await open();
  await drag(dock, 'strokeWidth', [0, 1], async () => {
    await expect.poll(() => server.settings()).toMatchObject({ strokeWidth: 10 });
    await server.save({ strokeWidth: 1, hideSubtitles: true });
    await expect.poll(() => jsonOf(dock)).toMatchObject({ hideSubtitles: true });
    expect(await slider(dock, 'strokeWidth').inputValue()).toBe('10');
  });
  await dock.fill('input[name=color]', '#12');
  await server.save({ color: 'blue', hideSubtitles: true });
  await expect.poll(() => jsonOf(dock)).toMatchObject({ color: 'blue' });
  expect(await dock.inputValue('input[name=color]')).toBe('#12');
  await drag(dock, 'fontSize', [0, 1]);
  await expect
    .poll(() => server.settings())
    .toMatchObject({ fontSize: '5vw', color: 'blue', hideSubtitles: true });
});

test('when rendering throws, no error shows on air and the next update recovers', async () => {
  const { page, write } = await onAir();
  await page.evaluate(() => {
    window.working = Element.prototype.replaceChildren;
    Element.prototype.replaceChildren = () => {
      throw new Error('broken');
    };
  });
  write(CURRENT, 'Casse');
  await expect.poll(() => page.errors).toEqual([expect.stringContaining('Erreur d’affichage')]);
  expect(await page.innerText('body')).toBe('');
  await page.evaluate(() => {
    Element.prototype.replaceChildren = window.working;
  });
  write(CURRENT, 'Après');
  await expectLines(page, ['Avant', 'Après']);
});

test('markup stays text, and no setting loads a URL or forms a path', async () => {
  const { overlay, dock: open, write, store, api, texts } = await hosted();
  const url = `${texts.url}/leak`;
  const markup = `<img src="${url}">`;
  write(CURRENT, markup);
  api.presets.set(markup, {});
  const colors = {
    color: `url(${url})`,
    backgroundColor: `red url(${url})`,
    highlightColor: `image-set("${url}" 1x)`,
  };
  await store({
    ...colors,
    highlight: true,
    fontFamily: `x"; background: url(${url})`,
    currentLang: '../../leak',
    note: markup,
    show: { glossary: [{ from: markup, to: markup }] },
  });
  const [page, dock] = [await overlay(), await open()];
  await expectLines(page, [markup]);
  await expectText(dock.locator('.preview [data-line]'), markup);
  expect([await page.locator('img').count(), await dock.locator('img').count()]).toEqual([0, 0]);
  expect(texts.requests.filter(({ path }) => !/-(?:en|page2|page2-fr)\.txt$/.test(path))).toEqual([]);
});
