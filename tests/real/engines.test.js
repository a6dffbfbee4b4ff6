import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DOCK, FULL_HD } from '../support/browser.js';
import { copyDist } from '../support/hosts.js';
import { expectNear, painted, pixelsOf, readRows, rowsOf, white } from '../support/screen.js';
import { CURRENT, HISTORY, inObs, onServer } from '../support/setups.js';
import { startOldEngine } from './old-engine.js';

const TEXT = [
  'Une première ligne, qui a déjà quitté l’écran.',
  'M. Dupont arrive à 3.5 km de là, avec une très longue phrase qui occupe plus d’un rang : « Vraiment ? » Oui !',
  'שלום עולם!',
  'Et la fin',
].join('\n');

const LOOKS = [
  { lineClamp: 3, strokeWidth: 10, fontSize: '3vw', backgroundColor: 'transparent' },
  {
    lineClamp: 4,
    fontFamily: 'Marque.ttf',
    highlight: true,
    backgroundEnabled: true,
    align: 'left',
    backgroundColor: 'transparent',
    extras: { position: 'top' },
  },
];

const texts = (rows) => rows.map(({ text }) => text.trim());
const black = (r, g, b, a) => a === 255 && r + g + b < 30;

describe('Chromium 87', { tags: 'ci' }, () => declareTests(87));
describe('Chromium 102', () => declareTests(102));

function declareTests(version) {
  test('it draws the same picture as the current one', async () => {
    const dist = copyDist();
    copyFileSync('/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf', join(dist, 'fonts/Marque.ttf'));
    const { overlay, store, write, base, browser } = await onServer({ dist });
    write(HISTORY, TEXT);
    const current = await overlay('overlay1.html', FULL_HD);
    const old = await startOldEngine(version, FULL_HD, browser.disk);
    await old.goto(`${base}overlay1.html`);

    for (const look of LOOKS) {
      await store(look);
      await expect.poll(async () => (await rowsOf(current)).length).toBe(look.lineClamp);
      await expect
        .poll(async () => texts(await old.evaluate(readRows)))
        .toEqual(texts(await rowsOf(current)));
      await old.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
      const [reference, picture] = [await pixelsOf(current), await old.pixels()];
      for (const kind of [painted, white, black]) {
        const [expected, found] = [reference.find(kind), picture.find(kind)];
        // Engines smooth and space letters a little differently.
        expectNear(found.count / expected.count, 1, 0.15);
        for (const side of ['top', 'bottom']) expectNear(found[side], expected[side], 2);
        for (const side of ['left', 'right']) expectNear(found[side], expected[side], 12);
      }
    }

    await old.goto(`${base}overlay-test.html`);
    await expect
      .poll(() => old.evaluate(() => document.querySelector('[data-line]')?.textContent))
      .toBe('שלום עולם!');
    expect(old.uncaught).toEqual([]);
  });

  test('it paces a burst, in rows that fit', async () => {
    const { store, write, append, base, browser } = await onServer();
    await store({ fontSize: '3.2vw', maxWidth: '68%', lineClamp: 2, extras: { pace: 30, drafts: 'steady' } });
    write(HISTORY, 'Hello.\n');
    const old = await startOldEngine(version, FULL_HD, browser.disk);
    await old.goto(`${base}overlay1.html`);
    const rows = async () => texts(await old.evaluate(readRows));
    await expect.poll(rows).toEqual(['Hello.']);
    await old.evaluate(`() => {
    window.film = [];
    new MutationObserver(() => film.push((${readRows})())).observe(document.body, { subtree: true, childList: true });
  }`);

    append(HISTORY, 'Thank you all for coming, and so many of you this morning.\nA second line.\nA third.\n');
    await expect.poll(rows).toEqual(['A second line.', 'A third.']);
    const film = await old.evaluate(() => window.film);
    expect([...new Set(film.flatMap(texts))].filter((row) => row !== 'Hello.')).toEqual([
      'Thank you all for coming,',
      'and so many of you this morning.',
      'A second line.',
      'A third.',
    ]);
    expect(Math.max(...film.map(({ length }) => length))).toBe(2);
    expect(old.uncaught).toEqual([]);
  });

  test('the dock works', async () => {
    const { base, browser, write } = await inObs();
    write(CURRENT, 'Bonjour Dupond');
    const dock = await startOldEngine(version, DOCK, browser.disk);
    const textOf = (selector) =>
      dock.evaluate((selector) => document.querySelector(selector)?.textContent, selector);
    const press = (name) =>
      dock.evaluate(
        (name) =>
          [...document.querySelectorAll('button')]
            .find((button) => (button.getAttribute('aria-label') ?? button.textContent).endsWith(name))
            .click(),
        name,
      );
    async function type(selector, text) {
      await dock.evaluate((selector) => document.querySelector(selector).focus(), selector);
      await dock.send('Input.insertText', { text });
    }

    await dock.goto(`${base}dock.html`);
    await expect.poll(() => textOf('[data-line]')).toBe('Bonjour Dupond');
    await dock.evaluate(() => {
      for (const details of document.querySelectorAll('details')) details.open = true;
      document.querySelector('.swatch').click();
    });
    await press('Cinéma');
    await press('Glossaire');
    await type('[name="show.glossary"]', 'dupond\tDupont');
    await press('Ajouter ces colonnes');
    await expect.poll(() => textOf('[data-line]')).toBe('Bonjour Dupont');
    await press('Direct');
    await press('Retirer');
    await expect.poll(() => textOf('.preview')).not.toContain('Bonjour');
    await press('Annuler la modification');
    await expect.poll(() => textOf('[data-line]')).toBe('Bonjour Dupont');
    await press('Style');
    await press('Enregistrer comme preset');
    await type('dialog input', 'Soirée');
    await press('Valider');
    await expect.poll(() => textOf('[name=preset]')).toContain('Soirée');
    await press('Conduite');
    await type('#conduite textarea', 'Français\tEnglish\nUn\tOne');
    await press('Charger la conduite');
    await expect.poll(() => textOf('dialog')).toMatch(/français \(fr\), anglais \(en\).*Toutes tiennent/);
    await press('Valider');
    await expect.poll(() => textOf('.cues')).toContain('One');
    await press('Suivant');
    await expect.poll(() => textOf('[data-line]')).toBe('One');
    await press('Retour au direct');
    await press('Effacer');
    await expect.poll(() => textOf('.preview [data-line]')).toBeUndefined();
    for (const tab of ['Direct', 'Conduite', 'Style', 'Glossaire', 'Sorties', 'Connexion']) {
      await press(tab);
      const { size, overflow } = await dock.evaluate(() => {
        const [page, panel] = document.querySelectorAll('.dock, .tab-panel:not([hidden])');
        const overflow = [page.scrollHeight - page.clientHeight, panel.scrollWidth - panel.clientWidth];
        return { size: (panel.querySelector('.list-frame') ?? panel).clientHeight, overflow };
      });
      expect({ tab, overflow }).toEqual({ tab, overflow: [0, 0] });
      expect(size).toBeGreaterThan(DOCK.height / 2);
    }

    write(CURRENT, 'Bonjour Dupond et Dupond');
    await dock.goto(`${base}overlay1.html`);
    await expect.poll(() => textOf('[data-line]')).toBe('et Dupont');
    expect(dock.uncaught).toEqual([]);
  });
}
