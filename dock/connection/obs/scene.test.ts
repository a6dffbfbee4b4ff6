// « Ajouter à la scène », against a mock of OBS.
import { expect, test } from 'vitest';
import { createFakeObs } from '../../../tests/support/obs-mock.js';
import { addToScene } from './scene';

const FILE = 'C:/Régie/Surtitre/overlay1.html';
const ALONE = { page: 1, url: `http://absolute/${encodeURI(FILE)}`, file: FILE, server: null };
const SERVER = 'http://127.0.0.1:4580/';
const SERVED = { page: 1, url: `${SERVER}overlay1.html`, file: null, server: SERVER };

const browserSource = (inputSettings) => ({ inputKind: 'browser_source', inputSettings });
const localFile = (path) => browserSource({ is_local_file: true, local_file: path });
const at = (url) => browserSource({ url });
const add = async (obs, wanted) => (await addToScene(obs, wanted)).replace(/\s/g, ' ');

test('it makes one source, and reuses it under any name, in the preview under Studio Mode', async () => {
  const obs = createFakeObs();
  expect(await add(obs, ALONE)).toMatch(/est ajoutée à la scène « Plateau »/);
  expect(await add(obs, ALONE)).toMatch(/déjà dans la scène/);
  obs.inputs = new Map([['Mes titres', obs.inputs.get('Surtitre – Page 1')]]);
  obs.studio = true;
  expect(await add(obs, ALONE)).toMatch(/Aperçu/);
  expect(obs.items).toEqual(['Plateau: Surtitre – Page 1', 'Aperçu: Mes titres']);
});

test('it finds the source in a group of a nested scene, and says if it is hidden', async () => {
  const items = ['Plateau: Caméra', 'Plateau: Habillage', 'Habillage: Bas', 'Bas: Titres'];
  const obs = Object.assign(createFakeObs(), { items: [...items], groups: ['Bas'] });
  obs.inputs.set('Titres', localFile(FILE));
  expect(await add(obs, ALONE)).toBe('« Titres » est déjà dans la scène « Plateau », sous « Habillage ».');
  obs.hidden = ['Bas'];
  expect(await add(obs, ALONE)).toMatch(/elle y est masquée/);
  expect(obs.items).toEqual(items);
});

test.each([
  [localFile(FILE), /déjà dans la scène.*config\.js/],
  [at('file:///C:/Surtitre/overlay1.html'), /déjà dans la scène.*config\.js/],
  [at('http://localhost:4580/overlay1.html'), /déjà dans la scène « Plateau »\.$/],
  [at(`${SERVER}substitle1`), /déjà dans la scène « Plateau »\.$/],
  [localFile('C:/Surtitre/overlay2.html'), /^« Surtitre – Page 1 » est ajoutée/],
  [at('http://127.0.0.1:1/overlay1.html'), /^« Surtitre – Page 1 » est ajoutée/],
])('the server’s dock, beside %j', async (source, answer) => {
  const obs = Object.assign(createFakeObs(), { items: ['Plateau: Source'] });
  obs.inputs.set('Source', source);
  expect(await add(obs, SERVED)).toMatch(answer);
  expect(obs.items).toHaveLength(/ajoutée/.test(answer.source) ? 2 : 1);
});

test.each([ALONE, SERVED])('a variant has a source of its own, at its size: $url', async (own) => {
  const obs = createFakeObs();
  const variant = (query, isPortrait) => ({ ...own, url: `${own.url}?${query}`, file: null, isPortrait });
  await add(obs, variant('look=Vertical&lang=en', true));
  await add(obs, variant('lang=es'));
  await add(obs, own);
  expect(await add(obs, variant('lang=en&look=Vertical', true))).toMatch(/déjà dans la scène/);
  expect([...obs.inputs].map(([name, { inputSettings }]) => [name, inputSettings.width])).toEqual([
    ['Surtitre – Page 1 – Vertical · EN', 1080],
    ['Surtitre – Page 1 – ES', 2560],
    ['Surtitre – Page 1', 2560],
  ]);
});
