import axe from 'axe-core';
import { expect, test } from 'vitest';
import { FULL_HD } from '../support/browser.js';
import {
  button,
  click,
  drag,
  enter,
  expectStatus,
  expectText,
  jsonOf,
  lineItem,
  openTab,
  paste,
  presetNames,
  savePreset,
  textField,
  UNDO,
  unfold,
} from '../support/dock.js';
import { expectLines, rowsOf, styleOf } from '../support/screen.js';
import { scriptOf } from '../support/script.js';
import { CURRENT, inObs, onServer } from '../support/setups.js';

test('the preview breaks rows as the overlay does, marks its sample, and warns of bad contrast', async () => {
  const { overlay, dock: open, write, store } = await inObs();
  await store({ lineClamp: 3, maxWidth: '1100px' });
  const [page, dock] = [await overlay('overlay1.html', FULL_HD), await open()];
  const preview = dock.getByRole('region', { name: 'Aperçu' });
  await expectText(preview, /sample subtitle.*Exemple/);
  await expectLines(page, []);
  write(CURRENT, Array.from({ length: 60 }, (_, index) => `word${index * 7}`).join(' '));
  const texts = async (target) => (await rowsOf(target)).map(({ text }) => text);
  await expect.poll(() => texts(page)).toHaveLength(3);
  await expect.poll(async () => (await texts(dock)).slice(0, 3)).toEqual(await texts(page));
  await expectText(preview, /À l’antenne$/);
  await enter(textField(dock, 'color'), '#333333');
  await expectText(preview, /Contraste faible/);

  // A dock that has not read the text shows its sample, which is not what is on air.
  const unread = await overlay('dock.html?texts=./ailleurs/');
  await expectText(unread.locator('body'), /à l’antenne/);
  await expectText(unread.getByRole('region', { name: 'Aperçu' }), /sample subtitle.*Exemple/);
});

test('the glossary and masked words correct what is on air', async () => {
  const { overlay, dock: open, write } = await inObs();
  write(CURRENT, 'Euh, zut : M. DUPOND à l’élisée, terme1999');
  const [page, dock] = [await overlay(), await open()];
  await unfold(dock, 'Depuis un tableur');
  await dock.getByLabel('Mot reçu').fill('dupond');
  await enter(dock.getByLabel('À afficher'), 'Dupont');
  const many = Array.from({ length: 2000 }, (_, index) => `terme${index}\tTerme ${index}`);
  const table = ['Colloque 2026\t', 'Mot\tCorrection', 'élisée\tÉlysée', 'euh\t', ...many];
  await paste(dock.getByLabel('deux colonnes'), table.join('\r\n'));
  await expectStatus(dock, /2002 ajouts.*retirer du texte : « euh »/);
  await expectStatus(dock, /Ignoré comme titre : « Colloque 2026 », « Mot \/ Correction »/);
  await enter(dock.getByLabel('Mot à masquer'), 'zut');
  await expectLines(page, ['*** : M. Dupont à l’Élysée, Terme 1999']);

  await paste(dock.getByLabel('deux colonnes'), 'a\tb\tc');
  await expectStatus(dock, /inchangé.*ligne 1/);
  await paste(dock.getByLabel('deux colonnes'), `long\t${'x'.repeat(200_000)}`);
  await expectStatus(dock, /256 Kio/);
  await dock.getByLabel('Mot reçu').fill('dupon');
  await dock.getByRole('button', { name: /Retirer.*dupond/ }).click();
  expect((await jsonOf(dock)).show.glossary).toHaveLength(2002);
});

test('undo takes back a change, a drag or a preset load, and never a hide, a clear or a message', async () => {
  const { dock: open, write, skip } = await inObs({ clock: true });
  write(CURRENT, 'Text');
  const dock = await open();
  expect(await button(dock, UNDO).isDisabled()).toBe(true);
  await savePreset(dock, 'Base');
  await dock.check('[name=bold]');
  await drag(dock, 'fontSize', [0, 0.3, 1], () => skip(5000));
  await drag(dock, 'fontSize', [1, 0]);
  await click(dock, 'Recharger');
  await expect.poll(() => jsonOf(dock)).toMatchObject({ bold: false, fontSize: '2.5vw' });
  await click(dock, 'Masquer');
  await click(dock, 'Effacer');
  await expect.poll(async () => (await jsonOf(dock)).show).toHaveProperty('cleared');
  await click(dock, 'Texte d’exemple');
  const acts = { hideSubtitles: true, show: (await jsonOf(dock)).show };

  await button(dock, UNDO).dblclick();
  expect(await jsonOf(dock)).toMatchObject({ ...acts, bold: true, fontSize: '1vw' });
  expect(await button(dock, UNDO).getAttribute('title')).toMatch(/Annuler\s: taille/);
  for (const expected of [{ fontSize: '5vw' }, { fontSize: '2.5vw', bold: true }, { bold: false }]) {
    await dock.keyboard.press('Control+z');
    expect(await jsonOf(dock)).toMatchObject({ ...acts, ...expected });
  }
  await expectStatus(dock, /Annulé : gras/);
  expect(await button(dock, UNDO).isDisabled()).toBe(true);
});

test('each template is a whole look, and changes neither languages, « Affichage » nor presets', async () => {
  const { dock: open, store } = await inObs();
  const kept = {
    currentLang: 'de',
    hideSubtitles: true,
    opacity: 0.5,
    extras: { secondLang: 'it', clearAfter: 9 },
    show: { delay: 1 },
  };
  await store(kept);
  const dock = await open();
  const templates = await dock.getByRole('group', { name: 'Modèles' }).getByRole('button').all();
  const looks = [];
  for (const template of [...templates, templates[0]]) {
    await template.click();
    looks.push(await jsonOf(dock));
    expect(looks.at(-1)).toMatchObject(kept);
    expect(await dock.locator('.templates [aria-pressed=true]').allInnerTexts()).toEqual([
      await template.innerText(),
    ]);
  }
  expect(new Set(looks.slice(0, 6).map((look) => JSON.stringify(look))).size).toBe(6);
  expect(looks[6]).toEqual(looks[0]);
  expect(looks[0]).toMatchObject({ lineClamp: 2, maxWidth: '68%' });
  const paces = looks.slice(0, 6).map(({ extras }) => [extras.pace, extras.drafts]);
  expect(paces).toEqual([...Array(4).fill([20, 'steady']), [undefined, undefined], [20, 'steady']]);
  expect(await presetNames(dock)).toEqual([]);
  expect(await styleOf(dock, 'color', '.templates > :nth-child(3) [data-line]')).toBe('rgb(255, 255, 0)');
});

test('an accessibility check of Home, each tab and a dialog finds nothing', async () => {
  const { dock: open, store, overlay, server } = await onServer();
  for (const text of ['Un.', 'Deux.', 'Trois.']) await server.post('/text?page=2&lang=fr', text);
  await store(
    { currentLang: 'fr', show: { delay: 30, message: 'Pause', glossary: [{ from: 'a', to: '' }] } },
    2,
  );
  async function violations(page) {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
  }
  await server.post('/script/2', { script: scriptOf(['Premier.', 'Second.']) });
  await server.post('/control/2/next');
  const dock = await open(2, { width: 300, height: 4000 });
  await savePreset(dock, 'Gala');
  await click(dock, 'Supprimer');
  expect(await violations(dock)).toEqual([]);
  await click(dock, 'Annuler');
  await openTab(dock, 'Direct');
  await click(lineItem(dock, 'Un.'), 'Retirer');
  await click(lineItem(dock, 'Deux.'), 'Corriger');
  await dock.$$eval('details', (all) => all.map((details) => details.setAttribute('open', '')));
  for (const tab of ['Direct', 'Conduite', 'Style', 'Glossaire', 'Sorties', 'Connexion']) {
    await openTab(dock, tab);
    await click(dock, tab === 'Style' ? 'Nuancier du texte' : 'Menu');
    expect(await violations(dock), tab).toEqual([]);
    await dock.keyboard.press('Escape');
  }
  await dock.setViewportSize({ width: 1280, height: 720 });
  await server.stop();
  await openTab(dock, 'Conduite');
  await dock.getByRole('alert').waitFor();
  expect(await violations(dock)).toEqual([]);
  await server.again();
  const home = await overlay('index.html');
  await home.waitForSelector('h1');
  expect(await violations(home)).toEqual([]);
});
