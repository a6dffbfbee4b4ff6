// A page's text, over `fetch`: from a website, and from the disk as OBS serves it.
import { describe, expect, test } from 'vitest';
import { collectErrors, fakeListen, onFakeClock, wait } from '../../tests/support/fake-browser.js';
import { FAULTS, startTextHost } from '../../tests/support/hosts.js';
import { TEXT_INPUTS } from '../../tests/support/text-inputs.js';
import { createTextSource } from './page-source';

const [CURRENT, HISTORY] = ['current-subtitle-en.txt', 'historical-subtitles-en.txt'];

onFakeClock();

async function follow(host, page = 1, lang = 'en') {
  const source = createTextSource({ pageUrl: host.base, folder: host.base, keys: { fixed: {}, saved: {} } });
  const feed = source.feed(page, lang);
  feed.subscribe(() => {});
  await wait(300);
  return () => feed.get().lines.map(({ text }) => text);
}

describe('a website', () => {
  async function onAir() {
    const host = await startTextHost(fakeListen);
    host.files.set(HISTORY, 'Avant\n').set(CURRENT, 'Pendant');
    return { host, errors: collectErrors(), lines: await follow(host) };
  }

  test.each([
    [1, 'de', ['current-subtitle-de.txt', 'historical-subtitles-de.txt']],
    [2, 'en', ['current-subtitle-page2.txt', 'historical-subtitles-page2.txt']],
    [2, 'fr', ['current-subtitle-page2-fr.txt', 'historical-subtitles-page2-fr.txt']],
  ])(
    'page %i in %s reads its own files every second, with a stamp and no header',
    async (page, lang, names) => {
      const host = await startTextHost(fakeListen);
      await follow(host, page, lang);
      await wait(10_000);
      expect(host.requests).toHaveLength(22);
      for (const name of names) {
        const reads = host.requests.filter(({ path }) => path === `/theme/${name}`);
        expect(new Set(reads.map(({ url }) => url.searchParams.get('t'))).size).toBe(11);
      }
      expect(host.requests.flatMap(({ headers }) => Object.keys(headers))).toEqual([]);
    },
  );

  test('every kind of file gives its lines', async () => {
    const [host, errors] = [await startTextHost(fakeListen), collectErrors()];
    const lines = await follow(host);
    for (const [kind, content, expected] of TEXT_INPUTS) {
      host.files.set(CURRENT, Buffer.from(content));
      await wait(2000);
      expect(lines(), kind).toEqual(expected);
    }
    expect(errors).toEqual([]);
  });

  test.each(Object.entries(FAULTS))(
    '%s: the text stays, it is logged once, requests do not pile up, and it recovers',
    async (_, fault) => {
      const { host, errors, lines } = await onAir();
      host.fault = fault;
      for (let step = 0; step < 200; step++) {
        await wait(100);
        expect([lines(), host.open <= 2]).toEqual([['Avant', 'Pendant'], true]);
      }
      expect(errors).toEqual([expect.stringMatching(/^Erreur chargement sous-titres/)]);
      host.fault = null;
      host.files.set(CURRENT, 'Après');
      await wait(10_000);
      expect(lines()).toEqual(['Avant', 'Après']);
    },
  );

  test('an answer that is not OK counts as empty, and the log gives its status', async () => {
    const { host, errors, lines } = await onAir();
    host.fault = (response) => response.writeHead(500).end('Internal error');
    await wait(2000);
    expect([lines(), errors]).toEqual([[], [expect.stringContaining('(500)')]]);
  });

  test('a web page in place of a file counts as empty, and the log says why', async () => {
    const { host, errors, lines } = await onAir();
    host.files.set(CURRENT, '<!DOCTYPE html>\n<html><body>Page introuvable</body></html>');
    await wait(2000);
    expect([lines(), errors]).toEqual([['Avant'], [expect.stringMatching(/sous-titres.*page web/)]]);
  });

  test('a file that is removed or emptied goes blank, with nothing in the log', async () => {
    const { host, errors, lines } = await onAir();
    host.files.delete(HISTORY);
    await wait(2000);
    expect(lines()).toEqual(['Pendant']);
    host.files.set(CURRENT, '');
    await wait(2000);
    expect([lines(), errors]).toEqual([[], []]);
  });
});

test.each([2500, 600_000])(
  'in OBS, a missing file that takes %i ms to fail holds nothing up, and is asked for once at a time',
  async (ms) => {
    const errors = collectErrors();
    let current = 'One';
    const answer = ({ path }, response) =>
      path.endsWith(CURRENT) ? response.end(current) : setTimeout(response.destroy, ms);
    const disk = Object.assign(fakeListen(answer, { url: 'http://absolute' }), {
      base: 'http://absolute/C:/',
    });
    const lines = await follow(disk);
    for (const text of ['One', 'Two', 'Three']) {
      current = text;
      await wait(500);
      expect(lines()).toEqual([text]);
      await wait(10_010);
      expect(disk.open).toBeLessThanOrEqual(1);
    }
    expect(errors).toEqual([]);
  },
);
