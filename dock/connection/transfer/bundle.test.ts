import { expect, test } from 'vitest';
import { parseBundle, writeBundle } from './bundle';
import { savePresets } from './presets';

const bundle = {
  presets: [{ name: '__proto__', settings: { bold: true } }],
  pages: {
    1: { glossary: [{ from: 'é', to: 'a\u00a0b' }], masked: [], fonts: ['Roboto'], languages: [] },
    2: { glossary: [], masked: ['x'], fonts: [], languages: ['pt'] },
  },
};
const written = writeBundle(bundle);
const changed = (fields) => JSON.stringify({ ...JSON.parse(written), ...fields });

test('an export reads back, also after a trip through a mail program', () => {
  expect(parseBundle(written)).toEqual(bundle);
  expect(parseBundle(['```json', written, '```'].join('\n'))).toEqual(bundle);
  expect(parseBundle(`\ufeff${written.replace(/^ +/gm, '\u00a0').replaceAll('\n', '\r\n')}\r\n`)).toEqual(
    bundle,
  );
});

test('the lists of version 1 go to the page that imports them', () => {
  const text =
    '{"format":"surtitre-export","version":1,"presets":[{"name":"A","settings":{}}],"masked":["x"]}';
  expect(parseBundle(text, 2)).toEqual({
    presets: [{ name: 'A', settings: {} }],
    pages: { 2: { glossary: [], masked: ['x'], fonts: [], languages: [] } },
  });
});

test.each([
  [written.slice(0, -5), /JSON valide/],
  ['{"color":"red"}', /pas un export/],
  [changed({ version: 3 }), /plus récente/],
  [changed({ presets: [{ name: 'A' }] }), /presets.*élément 1/],
  [changed({ presets: [{ name: 'A', settings: { lineClamp: 0 } }] }), /lineClamp/],
  [changed({ presets: [...bundle.presets, ...bundle.presets] }), /deux fois/],
  [changed({ pages: { 2: { glossary: [{ from: 1 }] } } }), /glossaire/],
  [changed({ pages: [] }), /pages/],
])('%j is refused', (text, cause) => {
  expect(() => parseBundle(text)).toThrow(cause);
});

test('an import that fails half-way is taken back', async () => {
  const stored = new Map([['old', { bold: false }]]);
  const store = {
    loadPreset: async (name) => stored.get(name),
    deletePreset: async (_, name) => stored.delete(name),
    savePreset: async (name, settings) =>
      name === 'last' ? Promise.reject(new Error('plein')) : stored.set(name, settings),
  };
  const presets = ['old', 'new', 'last'].map((name) => ({ name, settings: { bold: true } }));
  await expect(savePresets(store, 1, presets, ['old'])).rejects.toThrow('plein');
  expect([...stored]).toEqual([['old', { bold: false }]]);
});
