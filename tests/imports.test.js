// The one check of which way imports go.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/hosts.js';

/** What each top folder may import, beside itself. */
const ALLOWED = {
  shared: [],
  overlay: ['shared/'],
  dock: ['shared/', 'overlay/view/'],
  server: ['shared/', 'package.json'],
};

/** Every import of one source file by another, as `[from, to]`. */
const imports = Object.keys(ALLOWED).flatMap((top) =>
  readdirSync(posix.join(ROOT, top), { recursive: true })
    .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
    .flatMap((name) => {
      const file = posix.join(top, ...name.split(sep));
      const paths = readFileSync(posix.join(ROOT, file), 'utf8').matchAll(
        /(?:from |import\(? ?)'(\.[^']*)'/g,
      );
      return Array.from(paths, ([, path]) => [file, posix.join(posix.dirname(file), path)]);
    }),
);

test('a top folder imports only those that it may', () => {
  const crossings = imports.filter(([from, to]) => {
    const [top] = from.split('/');
    return ![`${top}/`, ...ALLOWED[top]].some((folder) => to.startsWith(folder));
  });
  expect(imports.length).toBeGreaterThan(0);
  expect(crossings).toEqual([]);
});

/** For each folder inside a top one, such as `shared/text`, the others that it imports. */
function folderGraph() {
  const folderOf = (path) => path.split('/').slice(0, 2).join('/');
  const graph = new Map();
  for (const [from, to] of imports.map((pair) => pair.map((path) => folderOf(path.replace(/\.tsx?$/, '')))))
    if (from !== to) graph.set(from, new Set(graph.get(from)).add(to));
  return graph;
}

function findCycles(graph) {
  const cycles = [];
  const visited = new Set();
  function visit(part, path) {
    if (path.includes(part)) cycles.push([...path.slice(path.indexOf(part)), part].join(' → '));
    if (visited.has(part)) return;
    visited.add(part);
    for (const next of graph.get(part) ?? []) visit(next, [...path, part]);
  }
  for (const part of graph.keys()) visit(part, []);
  return cycles;
}

test('no folder imports one that imports it', () => {
  expect(folderGraph().get('shared/show')).toContain('shared/settings');
  expect(findCycles(folderGraph())).toEqual([]);
});
