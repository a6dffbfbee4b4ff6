// OBS 33: a local-file page may open a WebSocket to the server, and make no request to it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { click, connectToObs, expectStatus, expectTab, expectText } from '../support/dock.js';
import { startObsMock } from '../support/obs-mock.js';
import { expectLines, styleOf } from '../support/screen.js';
import { startServer } from '../support/server.js';
import { CURRENT, inObs } from '../support/setups.js';

async function withServer(newest = true) {
  const [server, setup] = await Promise.all([startServer(), inObs({ newest })]);
  writeFileSync(join(setup.folder, 'config.js'), `window.SURTITRE = { server: '${server.url}' };`);
  return { ...setup, server };
}

const canFetch = (page, url) => page.evaluate((url) => fetch(url).then(Boolean, () => false), url);

test('an overlay works by push alone, across a restart of the server', async () => {
  const { server, overlay } = await withServer();
  await server.save({ color: 'red' });
  await server.post('/text', 'Before');
  const page = await overlay();
  await expectLines(page, ['Before']);
  expect(await canFetch(page, `${server.url}/status`)).toBe(false);
  expect(await styleOf(page, 'color')).toBe('rgb(255, 0, 0)');
  await server.post('/control/1/clear');
  await expectLines(page, []);

  await server.stop();
  const again = await server.again();
  await again.post('/text', 'After');
  await expectLines(page, ['After']);
  await expect.poll(async () => (await again.get('/status')).json.pages[1].onAir).toBe(true);
});

test('an overlay reads by itself an OBS source that the server cannot', async () => {
  const [{ server, overlay, dock: open }, obs] = await Promise.all([withServer(), startObsMock()]);
  obs.inputs.set('Voix', { inputKind: 'text_gdiplus_v3', inputSettings: { text: 'Bonjour' } });
  await server.save({ show: { source: { obsSource: 'Voix' } } });
  const dock = await open();
  await connectToObs(dock, obs.url, 'secret');
  await expectLines(await overlay(), ['Bonjour']);
});

test('a local-file dock says on every tab that it cannot save, and which address to use, and that one works', async () => {
  const { server, overlay, dock: open } = await withServer();
  await server.post('/text', 'On air');
  const page = await overlay();
  const dock = await open();
  await expectText(dock.getByRole('alert'), /ne peut rien enregistrer/);
  await dock.getByRole('alert').click();
  expect(await dock.getByLabel(/lui cette adresse/).inputValue()).toBe(`${server.url}/dock.html`);
  await expectTab(dock, /dock bloqué/);
  await click(dock, 'Masquer');
  await expectTab(dock, /échec du masquage/);
  await expectStatus(dock, /OBS bloque ce dock. Refaites/);

  await dock.getByRole('link', { name: /dock du serveur/ }).click();
  await expectTab(dock, /à l’antenne/);
  await click(dock, 'Masquer');
  await expectLines(page, []);
});

test('in an older OBS the same dock saves, and blames nothing on OBS when the server stops', async () => {
  const { server, dock: open } = await withServer(false);
  const dock = await open();
  await dock.check('[name=bold]');
  await expect.poll(() => server.settings()).toMatchObject({ bold: true });
  await server.stop();
  await expectTab(dock, /hors ligne/);
  await expectText(dock.getByRole('alert'), 'Le serveur ne répond pas');
});

test('without a server, nothing changes', async () => {
  const { write, overlay, dock: open } = await inObs({ newest: true });
  write(CURRENT, 'On air');
  const page = await overlay();
  await expectLines(page, ['On air']);
  await click(await open(), 'Masquer');
  await expectLines(page, []);
});
