// Typing in the dock, and the two caption URLs.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createYouTube } from '../support/caption-services.js';
import { chooseInMenu, click, enter, expectText, unfold } from '../support/dock.js';
import { listen } from '../support/hosts.js';
import { expectLines } from '../support/screen.js';
import { HISTORY, onServer } from '../support/setups.js';

test('two typists write at once, and nothing is lost across an outage and a reload', async () => {
  const { overlay, dock: open, server, store } = await onServer();
  await store({ lineClamp: 4, height: '60vh', show: { masked: ['zut'] } });
  const [page, ann, bob] = [await overlay(), await open(), await open()];
  const field = (dock) => dock.getByLabel('Saisie');
  for (const dock of [ann, bob]) await chooseInMenu(dock, 'Saisir du texte');
  await ann.keyboard.type('Good evenign ');
  await expectLines(page, ['Good evenign']);
  await field(ann).fill('Good evening to');
  await expectLines(page, ['Good evening']);
  // A line is on air before the dock has its answer, and waits until then.
  const confirmed = bob.waitForEvent('requestfinished', (request) => /"final":true/.test(request.postData()));
  await enter(field(bob), 'Zut alors.');
  await confirmed;
  await expectLines(page, expect.arrayContaining(['Good evening', '*** alors.']));
  expect(await field(bob).inputValue()).toBe('');

  await server.stop('SIGKILL');
  await enter(field(bob), 'Still here.');
  await field(bob).fill('And ag');
  await expectText(bob.locator('#direct'), /2 lignes attendent : le serveur ne répond pas/);
  await bob.route('**/text', (route) => route.abort());
  const again = await server.again();
  await bob.reload();
  await bob.unroute('**/text');
  await field(bob).press('End');
  await bob.keyboard.type('ain.\n');
  await expect
    .poll(async () => (await again.lines()).sort())
    .toEqual(['*** alors.', 'And again.', 'Good evening', 'Still here.']);

  await bob.keyboard.type('The pin is 47');
  await expectLines(page, expect.arrayContaining(['The pin is']));
  await again.post('/control/1/clear');
  await expect.poll(() => field(bob).inputValue()).toBe('47');
  await field(bob).fill('Merci ');
  await expectLines(page, ['Merci']);
  await again.post('/control/1/lang/fr');
  await expect.poll(() => field(bob).inputValue()).toBe('');
  await expect.poll(() => readFileSync(join(again.texts, HISTORY), 'utf8')).toMatch(/The pin is\nMerci\n$/);
});

test('a captioner’s text, posted to the dock’s address, goes on to YouTube, whose address stays secret', async () => {
  const { dock: open, server } = await onServer();
  const youTube = createYouTube();
  const { url: base } = await listen(({ method, url, headers, body }, response) => {
    const [status, text] = youTube.answer(method, url, headers['content-type'], body);
    response.writeHead(status).end(text);
  });
  const received = [];
  const dock = await open(1, undefined, (page) =>
    page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(payload))),
  );
  await unfold(dock, 'Sous-titreur');
  const ours = await dock.getByLabel('Adresse pour le sous-titreur').inputValue();
  await unfold(dock, 'Vers YouTube');
  const [address, tab] = [dock.getByLabel('Adresse de sous-titrage'), dock.locator('#sorties')];
  async function stop() {
    await click(dock, 'Arrêter l’envoi');
    await click(dock, 'Valider');
  }
  await enter(address, ours);
  await expectText(tab, /cette adresse est celle de ce serveur/);
  await stop();

  await enter(address, new URL(youTube.address, base).href);
  await expectText(tab, /YouTube a répondu \(200\)/);
  await fetch(`${ours}&seq=1`, { method: 'POST', body: 'Good evening.' });
  await expectText(tab, /YouTube a accepté le texte/);
  await expect.poll(() => readFileSync(join(server.data, 'caption-url-1.json'), 'utf8')).toContain('true');
  await server.stop();
  const again = await server.again();
  await again.post('/text', 'Welcome back.');
  await expect.poll(() => youTube.shown).toBe('Good evening.\nWelcome back.\n');
  youTube.status = 403;
  await again.post('/text', 'Refused.');
  await expectText(dock.getByRole('alert'), /n’arrivent pas à YouTube/);

  await stop();
  await address.waitFor();
  const stored = () =>
    readdirSync(again.data)
      .filter((name) => /\.(?:json|bak)$/.test(name))
      .map((name) => readFileSync(join(again.data, name), 'utf8'));
  const logs = [server, again].flatMap(({ stdout, stderr }) => [stdout, stderr]);
  await expect.poll(() => [...received, ...logs, ...stored()].join()).not.toContain('s3cr3t');
});
