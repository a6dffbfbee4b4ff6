// The dock as an operator runs a show from it: its tabs, its one undo, and what is typed in it.
import { expect, test } from 'vitest';
import {
  button,
  click,
  enter,
  expectStatus,
  expectText,
  jsonOf,
  lineItem,
  lineItems,
  openTab,
  setDelay,
  UNDO,
} from '../support/dock.js';
import { expectLines } from '../support/screen.js';
import { bilingual, cueList, loadScript } from '../support/script.js';
import { CURRENT, HISTORY, hosted, inObs, onServer } from '../support/setups.js';

const NARROW = { width: 300, height: 640 };
const WIDE = { width: 1280, height: 720 };
const numbered = (from, to) => Array.from({ length: to - from }, (_, at) => `Line ${from + at}.\n`).join('');

/** Whether a click at its top or its bottom would reach it, with no scrolling. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [2, height - 2].every((down) =>
      element.contains(document.elementFromPoint(x + width / 2, y + down)),
    );
  });
const countInView = async (locator) =>
  (await Promise.all((await locator.all()).map(isInView))).filter(Boolean).length;
const scrollsAsPage = (dock) =>
  dock.$$eval('html, .dock, #direct, #conduite', (all) =>
    all.some((each) => each.scrollHeight > each.clientHeight),
  );
const selectedTab = (dock) => dock.getByRole('tab', { selected: true }).innerText();

test.each([NARROW, WIDE])(
  'a bilingual show with a delay is run at $width px, without scrolling',
  async (size) => {
    const { overlay, dock: open, server, store } = await onServer();
    await store({ lineClamp: 1, extras: { secondLang: 'fr' } });
    const [page, dock] = [await overlay(), await openTab(await open(1, size), 'Direct')];
    async function say(n) {
      await server.post('/text?lang=en', `Line ${n}.`);
      await lineItem(dock, `Line ${n}.`).waitFor();
      await server.post('/text?lang=fr', `Ligne ${n}.`);
      await lineItem(dock, `Ligne ${n}.`).waitFor();
    }
    for (let n = 0; n < 10; n++) await say(n);
    await setDelay(dock, 30);
    await expect.poll(async () => (await server.settings()).show).toEqual({ delay: 30 });
    await say(10);
    await expectLines(page, ['Line 9.', 'Ligne 9.']);
    await expect
      .poll(() => dock.locator('[data-air=confirmed] p').allInnerTexts())
      .toEqual(['Line 9.', 'Ligne 9.']);
    expect(await countInView(lineItems(dock))).toBeGreaterThanOrEqual(8);
    for (const name of ['Masquer', 'Afficher le message'])
      expect(await isInView(button(dock, name))).toBe(true);
    expect(await isInView(dock.locator('.preview'))).toBe(true);
    expect(await scrollsAsPage(dock)).toBe(false);

    await loadScript(dock, bilingual(400));
    await dock.getByLabel('Chercher une réplique').fill('200');
    await dock.locator('.cue').first().click();
    await click(dock, 'Suivant');
    await expectLines(page, ['Sentence 201.', 'Phrase 201.']);
    const cues = dock.locator([201, 202, 203, 204].map((n) => `[data-n="${n}"]`).join());
    await expect.poll(() => countInView(cues)).toBe(4);
    for (const name of ['Suivant', 'Retour au direct']) expect(await isInView(button(dock, name))).toBe(true);
    expect(await scrollsAsPage(dock)).toBe(false);
  },
);

test('a new browser opens on « Style », then on the tab last used, unless its address names one', async () => {
  const { dock: open, overlay } = await inObs();
  const dock = await open();
  expect(await selectedTab(dock)).toBe('Style');
  await dock.locator('[data-json]').scrollIntoViewIfNeeded();
  expect(await isInView(dock.locator('.preview'))).toBe(true);
  await dock.getByRole('tab', { name: 'Style' }).focus();
  for (const key of ['End', 'ArrowRight', 'ArrowLeft', 'ArrowLeft']) await dock.keyboard.press(key);
  expect(await selectedTab(dock)).toBe('Sorties');

  const other = await overlay('dock.html?tab=direct', NARROW);
  expect(await selectedTab(other)).toBe('Direct');
  await openTab(other, 'Glossaire');
  await dock.reload();
  expect(await selectedTab(dock)).toBe('Sorties');
  await dock.setViewportSize(WIDE);
  await expect.poll(() => dock.getByRole('tab').count()).toBe(5);
  expect(await isInView(dock.getByLabel('Message', { exact: true }))).toBe(true);
});

test('Ctrl+Z takes back the last edit, whichever it was, and on either page', async () => {
  const { overlay, dock: open, write } = await inObs();
  write(HISTORY, 'Oh zut.\nA slip.\n');
  const [page, dock] = [await overlay(), await open(1, WIDE)];
  async function undo(label) {
    await dock.keyboard.press('Control+z');
    await expectStatus(dock, label);
  }
  await openTab(dock, 'Glossaire');
  await enter(dock.getByLabel('Mot à masquer'), 'zut');
  await click(lineItem(dock, 'slip'), 'Retirer');
  await expectLines(page, ['Oh ***.']);
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await undo(/retrait de « A slip. » \(page 1\)/);
  await expectLines(page, ['Oh ***.', 'A slip.']);
  await dock.getByRole('link', { name: 'Page 1' }).click();

  await loadScript(dock, 'One.\nTwo.');
  await click(dock, 'Suivant');
  await click(cueList(dock).getByRole('listitem').first(), 'Corriger');
  await enter(dock.getByLabel('Correction'), 'Uno.');
  await expectLines(page, ['Uno.']);
  await dock.locator('.cues:focus').waitFor();
  await undo(/correction de la réplique 1/);
  await expectLines(page, ['One.']);
  await loadScript(dock, 'Other.');
  await click(dock, 'Suivant');
  await undo(/chargement de la conduite/);
  await expectText(dock.locator('.cue-search'), '1 / 2');
  await click(dock, 'Retour au direct');
  await click(dock, UNDO);
  await cueList(dock).waitFor({ state: 'detached' });

  // In a field, Ctrl+Z is the field's own until its text has been sent.
  await openTab(dock, 'Glossaire');
  const field = dock.getByLabel('Mot à masquer');
  await field.pressSequentially('slip');
  await field.press('Enter');
  await click(dock, 'Relever');
  await undo(/ne s’annule pas/);
  await expectLines(page, ['Oh ***.', 'A ****.']);
  await undo(/Annulé : masque sur « slip »/);
  await enter(field, 'oh');
  await expectLines(page, ['** ***.', 'A slip.']);
  expect(await dock.getByRole('status').innerText()).not.toMatch(/Annulé/);
  await undo(/masque sur « oh »/);
  await field.pressSequentially('a');
  await field.press('Backspace');
  await field.press('Control+z');
  expect(await field.inputValue()).toBe('a');
  await expectLines(page, ['Oh ***.', 'A slip.']);
});

test('a correction outlasts a click elsewhere, another page, a reload and forty lines, and its button applies it', async () => {
  const { overlay, dock: open, write, append, store } = await inObs();
  await store({ lineClamp: 50, fontSize: '1vw' });
  write(HISTORY, 'Mister Dupond.\nNext.\n');
  const [page, dock] = [
    await overlay(undefined, { width: 960, height: 3000 }),
    await openTab(await open(1, NARROW), 'Direct'),
  ];
  await click(lineItem(dock, 'Dupond'), 'Corriger');
  await dock.locator('textarea:focus').fill('Mister Dupont.');
  await dock.reload();
  await click(lineItem(dock, 'Next'), 'Corriger');
  await dock.keyboard.press('Escape');
  for (const name of ['Page 2', 'Page 1']) await dock.getByRole('link', { name }).click();
  append(HISTORY, numbered(0, 40));
  await lineItem(dock, 'Line 39.').waitFor();
  await expect.poll(() => isInView(button(dock, 'Valider'))).toBe(true);
  expect(await page.textContent('body')).not.toContain('Dupont.');
  await click(dock, 'Valider');
  await expect.poll(() => page.textContent('[data-line]')).toBe('Mister Dupont.');
});

test('a message is left selected, and a word is only masked once it is entered', async () => {
  const { overlay, dock: open, write, store, skip } = await inObs({ clock: true });
  await store({ show: { masked: ['zut'] } });
  write(CURRENT, 'zut et flûte');
  const [page, dock] = [await overlay(), await openTab(await open(), 'Direct')];
  await enter(dock.getByLabel('Message', { exact: true }), 'Pause');
  await dock.keyboard.type('Reprise');
  await dock.keyboard.press('Enter');
  await expectLines(page, ['Reprise']);
  await click(dock, 'Retour au direct');

  await openTab(dock, 'Glossaire');
  await dock.getByLabel('Mot à masquer').fill('flûte');
  await skip(2000);
  await openTab(dock, 'Style');
  await openTab(dock, 'Glossaire');
  expect((await jsonOf(dock)).show).toEqual({ masked: ['zut'] });
  await dock.getByLabel('Mot à masquer').press('Enter');
  await dock.getByRole('button', { name: /Ne plus masquer.*zut/ }).click();
  await expectLines(page, ['zut et *****']);
});

test('with a hosted API, the dock reads no file more often than an overlay does', async () => {
  const { overlay, dock: open, write } = await hosted();
  write(CURRENT, 'Hello');
  write(HISTORY, 'Before\n');
  /** The shortest time between two reads of one file, on the page's own clock. */
  async function measureGap(page) {
    await page.locator('[data-line]').first().waitFor();
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
    await page.evaluate(() => {
      const { fetch } = window;
      const lastRead = {};
      window.gaps = [];
      window.fetch = (url, options) => {
        const [file] = /[^/]*\.txt/.exec(url) ?? [];
        if (file in lastRead) window.gaps.push(Date.now() - lastRead[file]);
        if (file) lastRead[file] = Date.now();
        return fetch(url, options);
      };
    });
    async function runAndListGaps() {
      await page.clock.runFor(250);
      return page.evaluate(() => window.gaps);
    }
    await expect.poll(async () => (await runAndListGaps()).length).toBeGreaterThanOrEqual(10);
    const gaps = await runAndListGaps();
    await page.clock.resume();
    await page.close();
    return gaps.sort((a, b) => a - b)[0];
  }
  const byOverlay = await measureGap(await overlay());
  const byDock = await measureGap(await openTab(await open(1, WIDE), 'Connexion'));
  expect(byDock).toBeGreaterThanOrEqual(byOverlay);
});

test('a correction lands neither on the line after an abandoned draft, nor on one removed meanwhile', async () => {
  const { overlay, dock: open, server } = await onServer();
  const [page, dock, other] = [await overlay(), await open(1, WIDE), await open(1, WIDE)];
  await server.post('/text', { text: 'the code is', final: false });
  await click(lineItem(dock, 'code'), 'Corriger');
  await server.post('/text', { text: '', final: false });
  await server.post('/text', 'Something else.');
  await lineItem(dock, 'else').waitFor();
  await enter(dock.getByLabel('Correction'), 'Typed');
  await expectStatus(dock, /abandonné/);
  await click(dock, 'Annuler');

  await click(lineItem(dock, 'else'), 'Corriger');
  await click(lineItem(other, 'else'), 'Retirer');
  await button(dock, 'Rétablir').waitFor();
  await enter(dock.getByLabel('Correction'), 'Mended.');
  await expectStatus(dock, /vient d’être retirée/);
  await expectLines(page, []);
  await click(dock, 'Rétablir');
  await expectLines(page, ['Something else.']);
  await click(dock, 'Valider');
  await expectLines(page, ['Mended.']);
});

test('a message or a fault moves neither a line nor a control', async () => {
  const { dock: open, server } = await onServer();
  const dock = await openTab(await open(1, NARROW), 'Direct');
  await server.post('/text', 'Hello.');
  const boxes = () =>
    Promise.all(
      [lineItem(dock, 'Hello'), button(dock, 'Afficher le message')].map((each) => each.boundingBox()),
    );
  const before = await boxes();
  await server.post('/control/1/message', 'Pause');
  await button(dock, 'Retour au direct').waitFor();
  await server.stop();
  await dock.getByRole('alert').waitFor();
  expect(await boxes()).toEqual(before);
});
