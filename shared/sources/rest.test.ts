import { expect, test } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../tests/support/fake-show.js';

onFakeClock();

async function still(files, settings = {}) {
  const show = startShow(FAKE_SETUPS.disk);
  for (const lang of ['en', 'fr']) Object.assign(show.files[lang], files);
  await show.store(settings);
  show.open();
  await wait(1000);
  const count = () => show.reads.current + show.reads.history;
  async function readsIn(ms) {
    const before = count();
    await wait(ms);
    return count() - before;
  }
  const screen = () => show.frames.at(-1).lines.join('|');
  return { ...show, readsIn, screen };
}

test.each([
  ['two files', { current: 'B', history: 'A\n' }, {}],
  ['one file', { current: 'B' }, {}],
  ['no file', {}, {}],
  ['two languages', { current: 'B', history: 'A\n' }, { extras: { secondLang: 'fr' } }],
])(
  '%s: five reads a second at most after 30 s, and full pace at the first word',
  async (_, files, settings) => {
    const { readsIn, files: disk } = await still(files, settings);
    disk.en.current = 'B b';
    await wait(1000);
    const awake = await readsIn(10_000);
    await wait(20_000);
    expect(await readsIn(60_000)).toBeLessThanOrEqual(300);
    disk.en.current = 'B b c';
    await wait(1000);
    expect(await readsIn(10_000)).toBeGreaterThanOrEqual(Math.max(100, awake - 4));
  },
);

test.each([
  ['current', (count) => `B${' mot'.repeat(count)}`],
  ['history', (count) => `A\n${Array.from({ length: count }, (_, at) => `Ligne ${at}.\n`).join('')}`],
])('at rest, the %s file is read soonest if that is where the writer writes', async (kind, textOf) => {
  const { files, screen } = await still({ current: '', history: 'A\n' });
  for (let count = 1; count < 9; count++) {
    const before = screen();
    files.en[kind] = textOf(count);
    await wait(290);
    expect(screen()).not.toBe(before);
    await wait(40_000 + count * 131);
  }
});
