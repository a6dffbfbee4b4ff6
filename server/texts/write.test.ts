import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { excerptOf, readExcerpt } from '../../shared/text/files/read';
import { utf16 } from '../../tests/support/text-inputs.js';
import { writeText } from './write';

test.each([
  ['UTF-8, then UTF-16', ['Un\n', utf16('Été\r\n')]],
  ['UTF-8, then an unfinished line of UTF-16', ['Une\n', utf16('Été')]],
  ['a long UTF-8 file, then UTF-16', ['Un\n'.repeat(50_001), utf16('Été\r\n')]],
  ['PowerShell’s blank file, then UTF-8', [utf16('\ufeff\r\n'), 'Été']],
  ['UTF-16, then UTF-8', [utf16('\ufeffUn\r\n'), 'Été\n']],
  ['UTF-16 BE', [utf16('\ufeffÉté').swap16()]],
])('lines appended to %s read back', async (_, parts) => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'surtitre-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'history.txt');
  writeFileSync(path, Buffer.concat(parts.map((part) => Buffer.from(part))));
  const lines = ['你好', 'Le cœur à 5 €', 'x=1'];
  for (const line of lines) await writeText(folder, { current: '', history: 'history.txt' }, line, true);
  const { rows } = readExcerpt(excerptOf(readFileSync(path)));
  expect(rows.slice(-4).map(({ text }) => text)).toEqual(['Été', ...lines]);
});
