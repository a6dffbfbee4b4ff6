// More pictures of one page, and fonts from a file.
import { copyFileSync, existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import {
  click,
  enter,
  expectCheck,
  expectText,
  lineItem,
  openTab,
  savePreset,
  textField,
  unfold,
} from '../support/dock.js';
import { copyDist } from '../support/hosts.js';
import { expectLines, styleOf } from '../support/screen.js';
import { loadScript } from '../support/script.js';
import { startServer } from '../support/server.js';
import { hosted, inObs, onServer } from '../support/setups.js';

const MONOSPACED = '/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf';
const FONT = 'Marque n°1.ttf';
const withFont = test.skipIf(!existsSync(MONOSPACED));

function copyWithFont() {
  const folder = copyDist();
  copyFileSync(MONOSPACED, join(folder, 'fonts', FONT));
  return folder;
}

/** Runs in the page: notes, at each change of the text, whether its font is monospaced. */
function watchFont() {
  window.wasMonospaced = [];
  new MutationObserver(() => {
    const line = document.querySelector('[data-line]');
    if (!line) return;
    const canvas = document.createElement('canvas').getContext('2d');
    canvas.font = `20px ${getComputedStyle(line).fontFamily}`;
    window.wasMonospaced.push(canvas.measureText('iii').width === canvas.measureText('MMM').width);
  }).observe(document, { subtree: true, childList: true });
}

async function runThreePictures(setup) {
  const { overlay, dock: open, store, write } = setup;
  const said = {
    fr: ['Bonsoir.', 'Un secret.'],
    en: ['Good evening.', 'A secret.'],
    es: ['Buenas noches.', 'Un secreto.'],
  };
  for (const [lang, lines] of Object.entries(said))
    write(`historical-subtitles-${lang}.txt`, `${lines.join('\n')}\n`);
  await store({ currentLang: 'fr', fontFamily: FONT, color: '#ffff00', fontSize: '4vw' });
  const dock = await open();
  await savePreset(dock, 'Hall');
  await enter(textField(dock, 'fontSize'), '30');
  await unfold(dock, 'Ajouter une image');
  async function openVariant(look, lang, size) {
    await dock.selectOption('[name="variant.look"]', look);
    await dock.selectOption('[name="variant.lang"]', lang);
    const address = dock.getByLabel(/^Ou son URL/);
    await expect.poll(() => address.inputValue()).toContain(`look=${look}&lang=${lang}`);
    return setup.browser.open(await address.inputValue(), size, (page) => page.addInitScript(watchFont));
  }
  const hall = await openVariant('Hall', 'es');
  const vertical = await openVariant('Vertical', 'en', { width: 540, height: 960 });
  await dock.getByLabel(/1080\s×\s1920/).waitFor();
  const pictures = [await overlay(), vertical, hall];
  const expectAll = (all) => Promise.all(pictures.map((page, at) => expectLines(page, all[at])));

  await expectAll(Object.values(said));
  expect(await Promise.all(pictures.map((page) => styleOf(page, 'font-size')))).toEqual([
    '30px',
    '32.4px',
    '38.4px',
  ]);
  await expectText(
    dock.getByRole('list', { name: 'Images connectées' }),
    /Vertical · EN à l’antenne Hall · ES à l’antenne/,
  );
  await click(lineItem(await openTab(dock, 'Direct'), 'secret'), 'Retirer');
  await expectAll([['Bonsoir.'], ['Good evening.'], ['Buenas noches.']]);
  await loadScript(dock, 'Français\tEnglish\tEspañol\nOui.\tYes.\tSí.');
  await click(dock, 'Suivant');
  await expectAll([['Oui.'], ['Yes.'], ['Sí.']]);
  expect(new Set(await hall.evaluate(() => window.wasMonospaced))).toEqual(new Set([true]));
  await click(dock, 'Masquer');
  await expectAll([[], [], []]);
  await click(dock, 'Afficher');

  await openTab(dock, 'Style');
  await click(dock, 'Enregistrer comme preset');
  await enter(dock.locator('dialog input'), 'Hall');
  await expectText(dock.locator('dialog'), /prendra aussitôt le nouveau style/);
  await click(dock, 'Remplacer');
  await expect.poll(() => styleOf(hall, 'font-size')).toBe('30px');
  await click(dock, 'Supprimer');
  await expectText(dock.locator('dialog'), /utilisé par une image de la page 1/);
  await click(dock.locator('dialog'), 'Supprimer');
  await expectCheck(dock, /ne trouve pas son preset/);
}

const SHOW = 'a removal, a cue and a hide act on three pictures, in a font from a file';
withFont(`server: ${SHOW}`, async () => runThreePictures(await onServer({ dist: copyWithFont() })));
withFont(`OBS alone: ${SHOW}`, { tags: ['long'] }, async () =>
  runThreePictures(await inObs({ folder: copyWithFont() })),
);
withFont(`hosted: ${SHOW}`, { tags: ['long'] }, async () =>
  runThreePictures(await hosted({ clock: false, dist: copyWithFont() })),
);

withFont(
  'the server lists its fonts and serves nothing else; a broken one gives Arial, and a notice',
  async () => {
    const dist = copyWithFont();
    writeFileSync(join(dist, 'fonts', 'Cassée.woff2'), 'not a font');
    symlinkSync(join(dist, 'server.mjs'), join(dist, 'fonts', 'lien.ttf'));
    const { server, overlay, dock: open } = await onServer({ dist });
    const names = [FONT, 'lien.ttf', 'LISEZMOI.txt', '../server.mjs'];
    const answers = await Promise.all(names.map((name) => server.get(`/fonts/${encodeURIComponent(name)}`)));
    expect(answers.map(({ status }) => status)).toEqual([200, 404, 404, 404]);

    await server.post('/text', 'Hello.');
    const [page, dock] = [await overlay(), await open()];
    await dock.selectOption('[name=fontFamily]', 'Cassée.woff2');
    await expectCheck(dock, /« Cassée.woff2 » manque dans le dossier fonts, ou est illisible/);
    expect(await styleOf(page, 'font-family')).toMatch(/^Arial/);
    await expectLines(page, ['Hello.']);
  },
);

withFont('a local file that uses the server gets the font, in OBS 33 and in vMix', async () => {
  const folder = copyWithFont();
  const [server, { browser, base }] = await Promise.all([
    startServer({ dist: folder }),
    inObs({ folder, newest: true }),
  ]);
  writeFileSync(join(folder, 'config.js'), `window.SURTITRE = { server: '${server.url}' };`);
  await server.save({ fontFamily: FONT });
  await server.post('/text', 'Hello.');
  for (const address of [`${base}overlay1.html`, pathToFileURL(join(folder, 'overlay1.html')).href]) {
    const page = await browser.open(address, undefined, (each) => each.addInitScript(watchFont));
    await expectLines(page, ['Hello.']);
    expect(new Set(await page.evaluate(() => window.wasMonospaced))).toEqual(new Set([true]));
  }
});

test('a picture in a language that the page does not list is flagged, and a removal reaches it once that is added', async () => {
  const { overlay, dock: open, write } = await inObs();
  write('historical-subtitles-en.txt', 'Hello.\nA secret.\n');
  write('historical-subtitles-nl.txt', 'Hallo.\nEen geheim.\n');
  const [dutch, dock] = [await overlay('overlay1.html?lang=nl'), await open()];
  await expectCheck(dock, /Une image est en néerlandais/);
  await click(dock, 'Ajouter cette langue');
  await click(lineItem(await openTab(dock, 'Direct'), 'secret'), 'Retirer');
  await expectLines(dutch, ['Hallo.']);
});
