// The dock's « Fichiers de sous-titres » panel.
import { expect, test } from 'vitest';
import { chooseInMenu, click, expectStatus, expectText, openTab } from '../support/dock.js';
import { onServer } from '../support/setups.js';

test('it offers every recorded language, and each session with text as soon as it has ended', async () => {
  const { server, dock: open } = await onServer();
  const dock = await open();
  await openTab(dock, 'Sorties');
  const panel = dock.locator('#transcription');
  const sessions = () => panel.locator('[name=session] option').allTextContents();
  const download = async (language, name = 'Tel que diffusé') => {
    const link = panel
      .getByRole('region', { name })
      .locator('.row', { hasText: language })
      .getByRole('link', { name: 'Texte' });
    return (await fetch(await link.getAttribute('href'))).text();
  };

  await server.post('/text?lang=pt', 'Olá.');
  await server.post('/control/1/hide');
  await server.post('/text?lang=pt', 'Segredo.');
  await server.post('/control/1/show');
  expect(await download(/portugais/i)).toBe('Olá.\n');
  expect(await download(/portugais/i, 'Transcription complète')).toBe('Olá.\nSegredo.\n');
  await chooseInMenu(dock, 'Nouvelle séance');
  await click(dock, 'Valider');
  await expectStatus(dock, /effacées/);
  // Page 2 has no text, so it is left unset.
  expect(await server.settings(2)).toHaveProperty('error');
  for (const text of ['Hallo.', '']) {
    await server.post('/control/1/reset');
    if (text) await server.post('/text?lang=de', text);
  }
  await expect
    .poll(sessions)
    .toEqual(['En cours', expect.stringMatching(/nº\s3/), expect.stringMatching(/nº\s1/)]);
  await panel.locator('[name=session]').selectOption({ index: 1 });
  expect(await download(/allemand|deutsch/i)).toBe('Hallo.\n');

  await panel.getByLabel('Décalage').fill('-1,5');
  const subRip = await panel.getByRole('link', { name: 'SRT' }).first().getAttribute('href');
  expect(subRip).toContain('offset=-1.5');
  expect(await (await fetch(subRip)).text()).toMatch(/^1\n.* --> .*\nHallo\.\n\n$/);
  await panel.getByLabel('Décalage').fill('deux');
  await expectText(panel, /un nombre de secondes/);
});
