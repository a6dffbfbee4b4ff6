import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isKeyColor } from './css';
import { findSettingsProblem, parseSettings } from './parse';
import { applyPatch, diffSettings } from './patch';
import { DEFAULTS, EXTRA_FIELDS, SHOW_FIELDS, TEST_DEFAULTS } from './schema';

const read = (name, value) => parseSettings({ [name]: value }).settings[name];

test.each([
  ['lineClamp', '3', 3],
  ['lineClamp', 5000, 5000],
  ['strokeWidth', ' 0.5 ', 0.5],
  ['maxWidth', 60, '60%'],
  ['height', '20', '20vw'],
  ['fontSize', 3, '3vw'],
])('%s: %j counts as %j', (name, value, expected) => {
  expect(read(name, value)).toBe(expected);
});

test.each([
  ['maxWidth', ['1200px', '40em', '.5in', 'calc(100% - 2 * 30px)', 'min(80%, 900px)']],
  [
    'color',
    [
      'red',
      'RebeccaPurple',
      'transparent',
      '#abc',
      '#11223380',
      'rgba(0,0,0,.5)',
      'hsl(120deg 50% 50% / 20%)',
      'oklch(70% 0.1 200)',
    ],
  ],
  ['fontFamily', ['Roboto', '"Noto Sans", serif', 'メイリオ', 'Font 3 (Bold)']],
  ['currentLang', ['pt', 'pt-BR', 'zh_Hant']],
])('%s keeps any valid value', (name, values) => {
  for (const value of values) expect(read(name, value)).toBe(value);
});

test.each([
  [
    'color',
    [
      '',
      'bleu',
      '#12',
      'rgb(1,2)',
      'rgb(a,b,c)',
      'url(x)',
      'red; background: url(x)',
      'rgb(0 0 0) url(x)',
      'color(url(1))',
      'var(--x)',
      'constructor',
      3,
    ],
  ],
  ['fontFamily', ['', 'a; b', 'url(x)', 'a}b', '</style>', 'u\\72l(x)', 12]],
  ['maxWidth', ['', 'large', '-5%', '0', '10 px', 'calc(1px', 'calc(1px + )', 'calc(url(1px))', null]],
  ['lineClamp', [0, -1, 1.5, '', 'trois', true, [], Number.POSITIVE_INFINITY]],
  ['opacity', [-0.1, 1.1, null]],
  ['align', ['right', 'CENTER']],
  ['currentLang', ['', '../x', 'fr/..', 'fr\n', 'C:', 'fr.txt']],
  ['bold', ['true', 1, null]],
])('%s falls back alone when unusable', (name, values) => {
  for (const value of values) {
    const { settings, unusable } = parseSettings({ italic: true, [name]: value });
    expect([unusable, settings[name], settings.italic], String(value)).toEqual([
      [name],
      DEFAULTS[name],
      true,
    ]);
  }
});

test('the test overlay keeps two lines by default', () => {
  expect(parseSettings({}, TEST_DEFAULTS).settings.lineClamp).toBe(2);
});

test('only pure green and blue are key colours', () => {
  expect(['#00FF00', '#00f', 'green', 'lime', 'blue', 'rgb(0,255,0)'].every(isKeyColor)).toBe(true);
  expect(['#008001', '#00ff0080', 'navy', 'transparent'].some(isKeyColor)).toBe(false);
});

const plausible = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom('3', '50%', 'red', 'fr', 'top', 'left', 0.5, 2, true),
);
const fieldsOf = (names) =>
  fc.dictionary(fc.constantFrom(...Object.keys(names), 'other', '__proto__'), plausible);
const anySettings = fc.oneof(
  fc.jsonValue(),
  fc
    .tuple(fieldsOf(DEFAULTS), fieldsOf(EXTRA_FIELDS), fieldsOf(SHOW_FIELDS))
    .map(([style, extras, show]) => ({ ...style, extras, show })),
);

test('any JSON gives storable settings, and parsing twice changes nothing', () => {
  fc.assert(
    fc.property(anySettings, (input) => {
      const { settings, whole } = parseSettings(input);
      expect(parseSettings(whole)).toEqual({ settings, whole, unusable: [] });
      expect(findSettingsProblem(whole)).toBeNull();
    }),
    { seed: 4580, numRuns: 2000 },
  );
});

test('a patch changes its own fields, and leaves no empty group', () => {
  const from = { bold: true, extras: { rollUp: true }, show: { delay: 1, message: 'a' } };
  const to = { italic: true, show: { delay: 1 } };
  const patch = diffSettings(from, to);
  expect(applyPatch(from, patch)).toStrictEqual(to);
  expect(applyPatch({ ...from, color: 'red', show: { delay: 2 } }, patch)).toStrictEqual({
    italic: true,
    color: 'red',
    show: { delay: 2 },
  });
});
