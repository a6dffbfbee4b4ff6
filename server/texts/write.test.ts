import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readExcerpt, toExcerpt } from '../../shared/text/files/read';
import { utf16 } from '../../tests/support/text-inputs.js';
import { writeText } from './write';

/** A text folder whose history holds these parts, if any are given. */
function createFolder(...parts) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'surtitre-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const names = { current: 'current.txt', history: 'history.txt' };
  if (parts.length > 0)
    writeFileSync(join(folder, names.history), Buffer.concat(parts.map((part) => Buffer.from(part))));
  const bytes = (file) => readFileSync(join(folder, names[file]));
  return {
    bytes,
    post: (text, final = true) =>
      writeText(folder, names, { finals: final ? [text] : [], drafts: final ? [] : [text] }),
    shown: (file) => readExcerpt(toExcerpt(bytes(file))).rows.map(({ text }) => text),
  };
}

test.each([
  ['UTF-8, then UTF-16', ['Un\n', utf16('Été\r\n')]],
  ['UTF-8, then an unfinished line of UTF-16', ['Une\n', utf16('Été')]],
  ['a long UTF-8 file, then UTF-16', ['Un\n'.repeat(50_001), utf16('Été\r\n')]],
  ['PowerShell’s blank file, then UTF-8', [utf16('\ufeff\r\n'), 'Été']],
  ['UTF-16, then UTF-8', [utf16('\ufeffUn\r\n'), 'Été\n']],
  ['UTF-16 BE', [utf16('\ufeffÉté').swap16()]],
])('lines appended to %s read back', async (_, parts) => {
  const { post, shown } = createFolder(...parts);
  const lines = ['你好', 'Le cœur à 5 €', 'x=1', 'Kɔ fie', 'a頻'];
  for (const line of lines) await post(line);
  expect(shown('history').slice(-6)).toEqual(['Été', ...lines]);
});

const TIMING = '00:00:01,000 --> 00:00:03,000';

test.each([
  ['<html> es una etiqueta'],
  ['<!DOCTYPE html>'],
  ['WEBVTT'],
  ['%PDF-1.4'],
  ['{\\rtf1'],
  ['1'],
  [TIMING],
  ['2', TIMING],
  ['<html>', '<body>'],
  ['<html> abre', 'y cierra </html>'],
])('%s shows as text, and so does what follows', async (...first) => {
  const lines = [...first, '42', 'a <b>c</b>'];
  for (const history of [[], [''], ['\n'], [utf16('\ufeff\r\n')]]) {
    const { post, shown } = createFolder(...history);
    for (const [index, line] of lines.entries()) {
      await post(line, false);
      expect(shown('current')).toEqual([line]);
      await post(line);
      expect(shown('history')).toEqual(lines.slice(0, index + 1));
    }
  }
});

test('ordinary lines are written as they came', async () => {
  const { post, bytes } = createFolder();
  for (const line of ['2024', 'WEBVTT', '<html>']) await post(line);
  expect(bytes('history').toString()).toBe('2024\nWEBVTT\n<html>\n');
});

test('another tool’s WebVTT history is refused', async () => {
  await expect(createFolder('WEBVTT\n\n').post('Bonjour')).rejects.toThrow(/WebVTT/);
});
