import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { cleanUp, tempFolder } from '../../tests/support/cleanup.js';
import { openPostedLines } from './posted-lines';

const NAMES = { current: 'current.txt', history: 'history.txt' };

afterEach(() => vi.useRealTimers() && cleanUp());

async function open(folder = tempFolder()) {
  vi.useFakeTimers({ toFake: ['Date'] });
  const path = (name) => join(folder, name);
  const posted = await openPostedLines(folder, path('posted.json'), () => {});
  const read = (name) => (existsSync(path(name)) ? readFileSync(path(name), 'utf8') : '');
  return {
    ...posted,
    folder,
    path,
    draft: (id, text) => posted.write(NAMES, { id, text, final: false }),
    final: (id, text) => posted.write(NAMES, { id, text, final: true }),
    files: () => [read(NAMES.history), read(NAMES.current)],
  };
}

test('writers keep their own drafts, and a line with an id joins once', async () => {
  const { draft, final, files } = await open();
  await draft('a', 'Good');
  await draft(undefined, 'hum');
  await draft('b', 'Thanks');
  await draft('a', 'Good evening');
  expect(files()).toEqual(['', 'Good evening\nhum\nThanks']);
  for (const id of ['b', 'b', undefined]) await final(id, 'Thanks.');
  await draft('b', 'late');
  expect(files()).toEqual(['Thanks.\nThanks.\n', 'Good evening']);
});

test('a draft that was left gives way to the next writer, and goes on as a new line', async () => {
  const { draft, final, files } = await open();
  await draft('a', 'We sold two hundred hives');
  await draft(undefined, 'hum');
  vi.advanceTimersByTime(11_000);
  await draft('b', 'Any');
  expect(files()).toEqual(['We sold two hundred hives\n', 'Any']);
  await draft('a', 'We sold two hundred hives last');
  expect(files()[1]).toBe('Any\nlast');
  await final('a', 'We sold 200 hives last year.');
  expect(files()).toEqual(['We sold two hundred hives\n200 hives last year.\n', 'Any']);
});

test.each([
  ['emptied out of its file', ({ path }) => writeFileSync(path(NAMES.current), '')],
  ['of the session before', ({ forgetDrafts }) => forgetDrafts()],
])('a draft %s never comes back', async (_, end) => {
  const lines = await open();
  await lines.draft('a', 'Rehearsal');
  await end(lines);
  vi.advanceTimersByTime(11_000);
  await lines.final('b', 'Tonight.');
  expect(lines.files()).toEqual(['Tonight.\n', '']);
});

test.each([
  ['before', ''],
  ['after', 'Yes.\n'],
])('a crash just %s the append leaves the retried line once', async (_, history) => {
  const { folder, path, final } = await open();
  // A folder in its place stops the write after the append.
  mkdirSync(path(NAMES.current));
  await expect(final('a', 'Yes.')).rejects.toThrow();
  rmdirSync(path(NAMES.current));
  writeFileSync(path(NAMES.history), history);
  const again = await open(folder);
  await again.final('a', 'Yes.');
  await again.final('b', 'Yes.');
  expect(again.files()).toEqual(['Yes.\nYes.\n', '']);
});
