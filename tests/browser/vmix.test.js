// vMix opens the overlay as a file, and reaches the server through config.js.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { enter, expectStatus, expectText, openTab, textField } from '../support/dock.js';
import { copyDist } from '../support/hosts.js';
import { expectLines, styleOf, untilDrawn } from '../support/screen.js';
import { CURRENT, onServer } from '../support/setups.js';

function localPage(server, file) {
  const folder = copyDist();
  writeFileSync(join(folder, 'config.js'), `window.SURTITRE = { server: '${server.url}' };`);
  return pathToFileURL(join(folder, file)).href;
}

test('a file:// overlay that starts before the server follows its dock', async () => {
  const { server, browser, write, dock: open } = await onServer();
  write(CURRENT, 'On air');
  await server.stop();
  const page = await browser.open(localPage(server, 'overlay1.html'));
  await untilDrawn(page);
  await server.again();
  await expectLines(page, ['On air']);
  await enter(textField(await open(), 'color'), '#ff0000');
  await expect.poll(() => styleOf(page, 'color')).toBe('rgb(255, 0, 0)');
});

test('a file:// dock may not write, and links to the server’s own', async () => {
  const { server, browser } = await onServer();
  const dock = await browser.open(localPage(server, 'dock.html'));
  await dock.check('[name=bold]');
  await expectStatus(dock, /non enregistrés.*refusée/);
  await openTab(dock, 'Connexion');
  expect(await dock.getByRole('link', { name: /dock du serveur/ }).getAttribute('href')).toBe(
    `${server.url}/dock.html`,
  );
  expect(await server.settings()).toHaveProperty('error');
});

test('with the token in its address, a file:// dock writes', async () => {
  const { server, browser } = await onServer({ args: ['--token', 's3cret'] });
  const dock = await browser.open(`${localPage(server, 'dock.html')}?token=s3cret`);
  await dock.check('[name=bold]');
  await expect.poll(() => server.settings()).toMatchObject({ bold: true });
  expect(JSON.stringify(await server.settings())).not.toContain('s3cret');
});

test('the demo plays on both pages', async () => {
  const { overlay, store } = await onServer({ args: ['--demo'] });
  await store({ currentLang: 'de' }, 2);
  await expectText((await overlay()).locator('body'), /Good evening everyone, and welcome\. Tonight/);
  await expectText((await overlay('overlay2.html')).locator('body'), /Guten Abend/);
});
