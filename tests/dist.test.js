// The built files themselves.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { DIST } from './support/hosts.js';

test('the pages stay within their sizes, and overlays hold no editor', () => {
  for (const file of ['overlay1.html', 'overlay2.html', 'overlay-test.html', 'dock.html', 'index.html']) {
    const overlay = file.startsWith('overlay');
    expect(statSync(join(DIST, file)).size).toBeLessThan(overlay ? 600_000 : 2_500_000);
    expect(readFileSync(join(DIST, file), 'utf8').includes('Enregistrer comme preset')).toBe(!overlay);
  }
  expect(gzipSync(readFileSync(join(DIST, 'reader.html'))).length).toBeLessThan(100_000);
});

test('the phones’ page has no lookbehind, which iOS 15 cannot parse', () => {
  expect(readFileSync(join(DIST, 'reader.html'), 'utf8').match(/.{20}\(\?<[=!].{20}/g)).toBeNull();
});

test('THIRD-PARTY.txt has the licence of what is bundled, and of no development tool', () => {
  const text = readFileSync(join(DIST, 'THIRD-PARTY.txt'), 'utf8');
  expect(text).toMatch(
    /^react-dom [\d.]+ \(MIT\)\s+Dans\s: overlay1\.html[^=]+Permission is hereby granted/m,
  );
  expect(text).toMatch(/^ws [\d.]+ \(MIT\)\s+Dans\s: server\.mjs\s+Copyright/m);
  expect(text).toMatch(/^crypto-js /m);
  expect(text).not.toMatch(/^(?:vitest|playwright-core|typescript) /m);
});

test('start-server.cmd is CRLF, and names its files by its own folder', () => {
  const script = readFileSync(join(DIST, 'start-server.cmd'), 'utf8');
  expect(script).not.toMatch(/(?<!\r)\n/);
  expect(script).toContain('set "SURTITRE_DEFAULT_TEXTS=%~dp0texts"');
  expect(script).toContain('"%~dp0server.mjs" %*');
  expect(script.indexOf('%~dp0node.exe')).toBeLessThan(script.indexOf('where node'));
  expect(script).toContain('Node.js est introuvable');
});
