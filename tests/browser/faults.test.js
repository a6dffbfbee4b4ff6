import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, test } from 'vitest';
import { later } from '../support/cleanup.js';
import { drag, expectStatus, jsonOf, presetNames, savePreset, slider } from '../support/dock.js';
import { FAULTS } from '../support/hosts.js';
import { expectLines, recordScreen, sleep, styleOf } from '../support/screen.js';
import { CURRENT, HISTORY, hosted, onServer, SETUPS } from '../support/setups.js';

const RED = 'rgb(255, 0, 0)';
const expectColor = (page, color) => expect.poll(() => styleOf(page, 'color')).toBe(color);

async function onAir(start) {
  const setup = await start();
  setup.write(HISTORY, 'Avant\n');
  setup.write(CURRENT, 'Pendant');
  await setup.store({ color: 'red' });
  const page = await setup.overlay();
  await expectLines(page, ['Avant', 'Pendant']);
  return { ...setup, page };
}

test.each(Object.keys(FAULTS))(
  'API and text host %s: the picture stays, it is logged once, and it recovers',
  async (fault) => {
    const { page, api, texts, write, store } = await onAir(hosted);
    await recordScreen(page);
    const before = api.requests.length;
    api.fault = texts.fault = FAULTS[fault];
    await expect.poll(() => api.requests.length, { timeout: 30_000 }).toBeGreaterThanOrEqual(before + 2);
    await sleep(300);
    expect(await page.evaluate(() => window.mutations)).toBe(0);
    expect(page.errors.map((error) => error.split(/\s:/)[0]).sort()).toEqual([
      'Erreur chargement des réglages',
      'Erreur chargement sous-titres',
    ]);
    expect(api.open + texts.open).toBeLessThanOrEqual(3);

    api.fault = texts.fault = null;
    write(CURRENT, 'Après');
    await store({ color: 'blue' });
    await expectLines(page, ['Avant', 'Après']);
    await expectColor(page, 'rgb(0, 0, 255)');
  },
);

test('an overlay reloaded during an outage comes back in its last style, and no other', async () => {
  const { page, api } = await onAir(hosted);
  api.fault = FAULTS.down;
  await page.reload();
  await page.waitForSelector('[data-line]');
  expect(await styleOf(page, 'color')).toBe(RED);
});

test('the server dies and comes back: the picture stays, and push resumes', async () => {
  const { page, server, write } = await onAir(onServer);
  await recordScreen(page);
  await server.stop('SIGKILL');
  await sleep(2500);
  expect(await page.evaluate(() => window.mutations)).toBe(0);
  expect(page.errors).toHaveLength(2);
  await server.again();
  // With polling refused, only push can bring this.
  await page.route(/texts|get-vmix/, (route) => route.abort());
  write(CURRENT, 'Après');
  await server.save({ color: 'blue' });
  await expectLines(page, ['Avant', 'Après']);
  await expectColor(page, 'rgb(0, 0, 255)');
});

test('push follows custom file names, with no poll', async () => {
  const { overlay, write } = await onServer();
  const page = await overlay('overlay1.html?current1=direct {lang}.srt&history1=', undefined, (page) =>
    page.route(/\/texts\/|get-vmix/, (route) => route.abort()),
  );
  write(HISTORY, 'Non lu\n');
  write('direct en.srt', '1\n00:00:01,000 --> 00:00:02,000\nPoussé');
  await expectLines(page, ['Poussé']);
});

test('a push connection that dies silently is noticed, and polling takes over', async () => {
  const { server, browser, write } = await onServer();
  let silent = false;
  const proxy = createServer((client) => {
    const upstream = connect(server.port, '127.0.0.1');
    let pushes = false;
    client.on('data', (data) => {
      pushes ||= data.includes('GET /push');
      upstream.write(data);
    });
    upstream.on('data', (data) => (pushes && silent) || client.write(data));
    for (const socket of [client, upstream]) later(() => socket.destroy());
    for (const socket of [client, upstream]) socket.on('error', () => {});
    upstream.on('end', () => pushes || client.end());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  later(() => proxy.close());

  write(CURRENT, 'Avant');
  const page = await browser.open(`http://127.0.0.1:${proxy.address().port}/overlay1.html`);
  await expectLines(page, ['Avant']);
  await sleep(1000);
  silent = true;
  write(CURRENT, 'Après');
  await expectLines(page, ['Après']);
});

test('a dock that loses its API in mid-edit says so, keeps the edit, and saves it on return', async () => {
  const { dock: open, api, store } = await hosted();
  await store({ color: 'red' });
  const dock = await open();
  api.fault = FAULTS.html;
  await dock.check('[name=bold]');
  await expectStatus(dock, /Réglages non enregistrés/);
  await slider(dock, 'strokeWidth').fill('7');
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await expectStatus(dock, /Réglages de la page 1 non enregistrés/);
  await sleep(2200);
  await store({ color: 'blue' });
  api.fault = null;
  await expect.poll(() => api.settings[1]).toMatchObject({ color: 'blue', bold: true, strokeWidth: 7 });
  await expectStatus(dock, /^$/);
  expect(dock.errors.filter((error) => error.startsWith('Erreur sauvegarde des réglages'))).toHaveLength(1);
});

test.each(SETUPS)('two docks on one page keep each other’s edits: %s', async (name, start) => {
  const { dock: open, api } = await start();
  const [first, second] = [await open(), await open()];
  await first.check('[name=bold]');
  // On a polled API, the second dock edits before its poll has told it anything.
  if (api) await expect.poll(() => api.settings[1]?.bold).toBe(true);
  else await expect.poll(() => second.isChecked('[name=bold]')).toBe(true);
  await second.check('[name=italic]');
  for (const dock of [first, second])
    await expect.poll(() => jsonOf(dock)).toMatchObject({ bold: true, italic: true });
  if (name === 'hosted') return;
  await savePreset(first, 'Commun');
  await expect.poll(() => presetNames(second)).toEqual(['Commun']);
});

test('a change from elsewhere moves no held slider or typed text, and a drag does not undo it', async () => {
  const { dock: open, server } = await onServer();
  const dock = await open();
  await drag(dock, 'strokeWidth', [0, 1], async () => {
    await expect.poll(() => server.settings()).toMatchObject({ strokeWidth: 10 });
    await server.save({ strokeWidth: 1, hideSubtitles: true });
    await expect.poll(() => jsonOf(dock)).toMatchObject({ hideSubtitles: true });
    expect(await slider(dock, 'strokeWidth').inputValue()).toBe('10');
  });
  await dock.fill('input[name=color]', '#12');
  await server.save({ color: 'blue', hideSubtitles: true });
  await expect.poll(() => jsonOf(dock)).toMatchObject({ color: 'blue' });
  expect(await dock.inputValue('input[name=color]')).toBe('#12');
  await drag(dock, 'fontSize', [0, 1]);
  await expect
    .poll(() => server.settings())
    .toMatchObject({ fontSize: '5vw', color: 'blue', hideSubtitles: true });
});

test('when rendering throws, no error shows on air and the next update recovers', async () => {
  const { page, write } = await onAir(onServer);
  await page.evaluate(() => {
    window.working = Element.prototype.replaceChildren;
    Element.prototype.replaceChildren = () => {
      throw new Error('broken');
    };
  });
  write(CURRENT, 'Casse');
  await expect.poll(() => page.errors).toEqual([expect.stringContaining('Erreur d’affichage')]);
  expect(await page.innerText('body')).toBe('');
  await page.evaluate(() => {
    Element.prototype.replaceChildren = window.working;
  });
  write(CURRENT, 'Après');
  await expectLines(page, ['Avant', 'Après']);
});

test('markup stays text, and no setting loads a URL or forms a path', async () => {
  const { overlay, dock: open, write, store, api, texts } = await hosted();
  const url = `${texts.url}/leak`;
  const markup = `<img src="${url}">`;
  write(CURRENT, markup);
  api.presets.set(markup, {});
  const colors = {
    color: `url(${url})`,
    backgroundColor: `red url(${url})`,
    highlightColor: `image-set("${url}" 1x)`,
  };
  await store({
    ...colors,
    highlight: true,
    fontFamily: `x"; background: url(${url})`,
    currentLang: '../../leak',
    note: markup,
    show: { glossary: [{ from: markup, to: markup }] },
  });
  const [page, dock] = [await overlay(), await open()];
  await expectLines(page, [markup]);
  await expectLines(dock, [markup]);
  expect([await page.locator('img').count(), await dock.locator('img').count()]).toEqual([0, 0]);
  expect(texts.requests.filter(({ path }) => !/-(?:en|page2|page2-fr)\.txt$/.test(path))).toEqual([]);
});

test('a save that is overtaken by a remote hide does not undo it', async () => {
  const { dock: open, server } = await onServer();
  const dock = await open();
  await dock.check('[name=italic]');
  await expect.poll(() => server.settings()).toMatchObject({ italic: true });
  const overtake = async (route) => {
    await server.post('/control/1/hide');
    await route.continue();
  };
  await dock.route('**/save-*', overtake, { times: 1 });
  await dock.check('[name=bold]');
  await expect.poll(() => server.settings()).toMatchObject({ bold: true, hideSubtitles: true });
  expect(dock.errors).toEqual([]);
});

test('an API answer that is JSON but no settings is not saved over the real ones', async () => {
  const { dock: open, api, store } = await hosted();
  const stored = { color: 'red', show: { masked: ['zut'] } };
  await store(stored);
  const dock = await open();
  api.fault = (response) => response.end('{"message":"maintenance"}');
  await dock.check('[name=bold]');
  await expectStatus(dock, /non enregistrés.*illisible/);
  api.fault = null;
  await expect.poll(() => api.settings[1]).toMatchObject({ ...stored, bold: true });
});
