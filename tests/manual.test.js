// The manual against the product: its links lead somewhere, and the words that it quotes are on screen.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..');
const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);

const read = (path) => readFileSync(join(ROOT, path), 'utf8').replaceAll('\u00a0', ' ');
const listMatches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const listHeadings = (path) =>
  listMatches(read(path), /^#+ (.*)/gm).map((title) => title.toLowerCase().replaceAll(' ', '-'));

function leadsSomewhere(page, link) {
  const [file, heading] = link.split('#');
  const target = file ? join(dirname(page), file) : page;
  return existsSync(join(ROOT, target)) && (!heading || listHeadings(target).includes(heading));
}

test.each(PAGES)('%s has no dead link, and quotes no label that the product lacks', (page) => {
  const links = listMatches(read(page), /(?:\]\(|src=")([^)"]+)/g);
  expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);

  const product = read('dist/dock.html') + read('dist/server.mjs');
  const labels = listMatches(read(page), /« (.+?) »/g).flatMap((path) => path.split(' › '));
  expect(labels.filter((label) => !product.includes(label))).toEqual([]);
});
