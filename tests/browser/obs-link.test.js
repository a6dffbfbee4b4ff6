// The OBS link, against a mock of its protocol.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  button,
  click,
  connectToObs,
  enter,
  expectCheck,
  expectStatus,
  expectTab,
  expectText,
  jsonOf,
  openTab,
  presetNames,
  savePreset,
  unfold,
} from '../support/dock.js';
import { ROOT } from '../support/hosts.js';
import { startObsMock } from '../support/obs-mock.js';
import { expectLines } from '../support/screen.js';
import { CURRENT, inObs, onServer } from '../support/setups.js';

const expectLink = (dock, state) => expectText(dock.locator('#connexion'), state);

async function linked(start = inObs, obs = undefined) {
  obs ??= await startObsMock();
  const setup = await start({ clock: true });
  const dock = await setup.dock();
  await connectToObs(dock, obs.url, 'secret');
  await expectLink(dock, /Connecté à OBS/);
  return { ...setup, obs, dock };
}

test('nothing connects until the operator asks; then the link comes back by itself', async () => {
  const obs = await startObsMock();
  const { overlay, skip } = await inObs({ clock: true });
  const dock = await overlay(`dock.html?obs=${obs.url}`);
  await overlay(`overlay1.html?obs=${obs.url}`);
  await unfold(dock, 'OBS');
  await skip(10_000);
  await dock.getByLabel('Mot de passe').fill('wrong-word');
  await click(dock, 'Connecter');
  await expectLink(dock, /Mot de passe incorrect/);
  // That try, by the dock, is the first.
  expect(obs.connections).toBe(1);
  await dock.getByLabel('Mot de passe').fill('secret');
  await click(dock, 'Connecter');
  await expectLink(dock, /Connecté à OBS/);
  obs.close();
  await expectLink(dock, /Outils › Paramètres du serveur WebSocket/);
  await startObsMock({ port: obs.port });
  await skip(2000);
  await expectLink(dock, /Connecté à OBS/);
  await dock.reload();
  await unfold(dock, 'OBS');
  await expectLink(dock, /Connecté à OBS/);
  expect(dock.errors.join()).not.toMatch(/secret|wrong-word/);
});

test('the password goes to its address alone, and into no settings, export or backup', async () => {
  const { dock, obs, overlay } = await linked();
  await openTab(dock, 'Style');
  await dock.check('[name=bold]');
  await savePreset(dock, 'Gala');
  await unfold(dock, 'Export et import');
  await click(dock, 'Exporter');
  await expect.poll(() => obs.slots.surtitre).toContain('Gala');
  const kept = [
    await dock.getByLabel('Export à copier').inputValue(),
    obs.slots.surtitre,
    JSON.stringify(await jsonOf(dock)),
  ];
  expect(kept.join()).not.toContain('secret');

  const other = await startObsMock();
  await overlay(`dock.html?obs=${other.url}&obsPassword=secret`);
  await expect.poll(() => 'lastAuthentication' in other).toBe(true);
  expect(other.lastAuthentication).toBeUndefined();
});

test('« Ajouter à la scène » makes a source for each page, at the canvas size', async () => {
  const { dock, obs, folder } = await linked();
  await click(dock, 'Ajouter à la scène');
  await expectStatus(dock, /est ajoutée à la scène « Plateau »/);
  const source = {
    inputKind: 'browser_source',
    inputSettings: {
      is_local_file: true,
      local_file: join(folder, 'overlay1.html'),
      width: 2560,
      height: 1440,
    },
  };
  expect([...obs.inputs]).toEqual([['Surtitre – Page 1', source]]);
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await click(dock, 'Ajouter à la scène');
  await expect.poll(() => obs.items).toEqual(['Plateau: Surtitre – Page 1', 'Plateau: Surtitre – Page 2']);
});

test('with a server, the source is a URL, and nothing is backed up', async () => {
  const { dock, obs, server } = await linked(onServer);
  await click(dock, 'Ajouter à la scène');
  await expect
    .poll(() => obs.inputs.get('Surtitre – Page 1')?.inputSettings)
    .toMatchObject({ url: `${server.url}/overlay1.html` });
  expect(obs.requests).not.toContain('GetPersistentData');
});

test('a text source picked from the list goes on air, and stays there while OBS is away', async () => {
  const { dock, obs, overlay, skip } = await linked();
  const inputSettings = { text: 'Première...\nSeconde' };
  obs.inputs
    .set('Voix', { inputKind: 'text_gdiplus_v3', inputSettings })
    .set('Caméra', { inputKind: 'dshow_input' });
  const page = await overlay();
  await dock.selectOption('[name=obsSource1]', 'Voix');
  expect(await dock.locator('[name=obsSource1] option').count()).toBe(2);
  await expectLines(page, ['Première', 'Seconde']);
  await dock.close();
  inputSettings.text = 'Troisième';
  await expectLines(page, ['Troisième']);
  obs.close();
  await expect.poll(() => page.errors.join()).toMatch(/liaison avec OBS/);
  await skip(10_000);
  await expectLines(page, ['Troisième']);
});

test('another storage’s backup is only given up after a question, and a newer version’s never', async () => {
  const obs = await startObsMock();
  obs.slots.surtitre = readFileSync(join(ROOT, 'tests/fixtures/v1/obs-backup.json'), 'utf8');
  const { dock, skip } = await linked(inObs, obs);
  await savePreset(dock, 'Neuf');
  await dock.getByRole('alert').click();
  for (const answer of ['Annuler', 'Remplacer']) {
    await click(dock, 'Ignorer cette sauvegarde');
    await expectText(dock.locator('dialog'), /celle-ci sera perdue/);
    await click(dock, answer);
  }
  await skip(2000);
  await expect.poll(() => obs.slots.surtitre).toContain('Neuf');
  expect(await presetNames(dock)).toEqual(['Neuf']);

  obs.slots.surtitre = '{"version":2}';
  await openTab(dock, 'Style');
  await dock.check('[name=bold]');
  await skip(2000);
  await unfold(dock, 'OBS');
  await expectLink(dock, /version plus récente/);
  expect(await button(dock, 'Ignorer cette sauvegarde').count()).toBe(0);
});

test('a folder and a text source alone are backed up, and restored from the checklist of a wiped dock', async () => {
  const obs = await startObsMock();
  obs.inputs.set('Voix', { inputKind: 'text_gdiplus_v3', inputSettings: { text: 'Bonjour' } });
  const first = await (await inObs()).dock();
  await unfold(first, 'Textes');
  await enter(first.getByLabel('Dossier des textes'), 'C:\\Direct');
  await connectToObs(first, obs.url, 'secret');
  await expect.poll(() => obs.slots.surtitre).toContain('Direct');
  await first.selectOption('[name=obsSource1]', 'Voix');
  await expect.poll(() => obs.slots.surtitre).toContain('Voix');
  await first.close();

  const { dock: open, overlay } = await inObs();
  const dock = await open(1, { width: 300, height: 700 });
  await openTab(dock, 'Connexion');
  await click(dock, 'Restaurer depuis OBS');
  await connectToObs(dock, obs.url, 'secret');
  await expectLines(await overlay(), ['Bonjour']);
  expect(await dock.getByLabel('Dossier des textes').inputValue()).toBe('C:\\Direct');
});

test.each([
  ['OBS alone', inObs],
  ['server', onServer],
])('a source that loaded while hidden is not on air, and one button shows it: %s', async (_, start) => {
  const { dock, obs, overlay, write, skip } = await linked(start);
  write(CURRENT, 'Hello');
  await click(dock, 'Ajouter à la scène');
  await expectStatus(dock, /est ajoutée/);
  obs.hidden = ['Surtitre – Page 1'];
  await overlay();
  await expectTab(dock, /hors scène/);
  await click(dock, 'Afficher dans la scène');
  await expectStatus(dock, /est affichée/);
  await skip(2000);
  await expectTab(dock, /à l’antenne/);
});

test('the server follows its dock to another OBS, and lets go when the link is cut', async () => {
  const { dock, server, store, skip, obs: first } = await linked(onServer);
  const second = await startObsMock();
  await store({ show: { captions: 'also' } });
  // Only the server asks OBS whether it is streaming.
  await expect.poll(() => first.requests).toContain('GetStreamStatus');
  await connectToObs(dock, second.url, 'secret');
  await expect.poll(() => second.requests).toContain('GetStreamStatus');
  await expect.poll(first.clients).toBe(0);

  await server.stop();
  await click(dock, 'Couper la liaison');
  await expect.poll(second.clients).toBe(0);
  const again = await server.again();
  await skip(10_000);
  await expect.poll(() => JSON.parse(readFileSync(join(again.data, 'obs.json'), 'utf8')).data).toBeNull();
  await expect.poll(second.clients).toBe(0);
  await expectCheck(dock, /pas de liaison avec OBS/i);
});
