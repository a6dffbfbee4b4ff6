// The linter keeps the four top folders apart. This keeps the folders inside them in one order.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/hosts.js';

/** `shared/text` for a file of that folder. A file that lies directly in `shared/` stands alone. */
const partOf = (path) =>
  path
    .replace(/\.tsx?$/, '')
    .split(sep)
    .slice(0, 2)
    .join('/');

function importGraph() {
  const graph = new Map();
  for (const top of ['shared', 'overlay', 'dock', 'server']) {
    for (const name of readdirSync(join(ROOT, top), { recursive: true })) {
      if (!/(?<!\.test)\.tsx?$/.test(name)) continue;
      const file = join(ROOT, top, name);
      const part = partOf(join(top, name));
      const imported = graph.get(part) ?? new Set();
      for (const [, path] of readFileSync(file, 'utf8').matchAll(/from '(\.[^']*)'/g))
        imported.add(partOf(relative(ROOT, join(dirname(file), path))));
      imported.delete(part);
      graph.set(part, imported);
    }
  }
  return graph;
}

test('no folder imports one that imports it', () => {
  const graph = importGraph();
  const cycles = new Set();
  const visited = new Set();
  function visit(part, path) {
    if (path.includes(part)) cycles.add([...path.slice(path.indexOf(part)), part].join(' → '));
    if (visited.has(part)) return;
    visited.add(part);
    for (const next of graph.get(part) ?? []) visit(next, [...path, part]);
  }
  for (const part of graph.keys()) visit(part, []);
  expect(graph.get('shared/show')).toContain('shared/settings');
  expect([...cycles]).toEqual([]);
});
