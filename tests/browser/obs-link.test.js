// The OBS link, against a mock of its protocol.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  button,
  click,
  connectToObs,
  expectStatus,
  expectText,
  jsonOf,
  presetNames,
  savePreset,
  unfold,
} from '../support/dock.js';
import { startObsMock } from '../support/obs-mock.js';
import { expectLines, sleep } from '../support/screen.js';
import { inObs, onServer } from '../support/setups.js';

const expectLink = (dock, state) => expectText(dock.locator('#connexion'), state);

async function linked(start = inObs, obs = undefined) {
  obs ??= await startObsMock();
  const setup = await start();
  const dock = await setup.dock();
  await unfold(dock, 'Connexion');
  await connectToObs(dock, obs.url, 'secret');
  await expectLink(dock, /Connecté à OBS/);
  return { ...setup, obs, dock };
}

test('nothing connects until the operator asks; then the link comes back by itself', async () => {
  const obs = await startObsMock();
  const { overlay } = await inObs();
  const dock = await overlay(`dock.html?obs=${obs.url}`);
  await overlay(`overlay1.html?obs=${obs.url}`);
  await unfold(dock, 'Connexion');
  await sleep(1000);
  expect(obs.connections).toBe(0);

  await dock.getByLabel('Mot de passe').fill('wrong-word');
  await click(dock, 'Connecter');
  await expectLink(dock, /Mot de passe incorrect/);
  await dock.getByLabel('Mot de passe').fill('secret');
  await click(dock, 'Connecter');
  await expectLink(dock, /Connecté à OBS/);
  obs.close();
  await expectLink(dock, /Outils › Paramètres du serveur WebSocket/);
  await startObsMock({ port: obs.port });
  await expectLink(dock, /Connecté à OBS/);
  await dock.reload();
  await unfold(dock, 'Connexion');
  await expectLink(dock, /Connecté à OBS/);
  expect(dock.errors.join()).not.toMatch(/secret|wrong-word/);
});

test('the password goes to its address alone, and into no settings, export or backup', async () => {
  const { dock, obs, overlay } = await linked();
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

test('« Ajouter à la scène » makes one source at the canvas size, and reuses it', async () => {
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
  await click(dock, 'Ajouter à la scène');
  await expectStatus(dock, /déjà dans la scène/);

  // The operator renames it, and turns Studio Mode on.
  obs.inputs = new Map([['Mes titres', source]]);
  obs.studio = true;
  await click(dock, 'Ajouter à la scène');
  await expectStatus(dock, /Aperçu/);
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await click(dock, 'Ajouter à la scène');
  await expect
    .poll(() => obs.items)
    .toEqual(['Plateau: Surtitre – Page 1', 'Aperçu: Mes titres', 'Aperçu: Surtitre – Page 2']);
});

test('with a server, the source is a URL, and nothing is backed up', async () => {
  const { dock, obs, server } = await linked(onServer);
  await click(dock, 'Ajouter à la scène');
  await expect
    .poll(() => obs.inputs.get('Surtitre – Page 1')?.inputSettings)
    .toMatchObject({ url: `${server.url}/overlay1.html` });
  expect(obs.requests).not.toContain('GetPersistentData');
});

const localFile = (path) => ({
  inputKind: 'browser_source',
  inputSettings: { is_local_file: true, local_file: path },
});

test('« Ajouter à la scène » finds the source in a group of a nested scene, and says if it is hidden', async () => {
  const { dock, obs, folder } = await linked();
  obs.inputs.set('Titres', localFile(join(folder, 'overlay1.html')));
  const items = ['Plateau: Caméra', 'Plateau: Habillage', 'Habillage: Bas', 'Bas: Titres'];
  Object.assign(obs, { items: [...items], groups: ['Bas'] });
  await click(dock, 'Ajouter à la scène');
  await expectStatus(dock, /« Titres » est déjà dans la scène « Plateau », sous « Habillage »\./);
  obs.hidden = ['Bas'];
  await click(dock, 'Ajouter à la scène');
  await expectStatus(dock, /elle y est masquée/);
  expect(obs.items).toEqual(items);
});

test('the server’s dock adds no source beside the local file, or beside another address of the same page', async () => {
  const { dock, obs, server } = await linked(onServer);
  const at = (url) => ({ inputKind: 'browser_source', inputSettings: { url } });
  const sources = [
    localFile('C:/Régie/Surtitre/overlay1.html'),
    at('file:///C:/Surtitre/overlay1.html'),
    at(`http://localhost:${server.port}/overlay1.html`),
    at(`${server.url}/substitle1`),
  ];
  for (const [index, source] of sources.entries()) {
    Object.assign(obs, {
      inputs: new Map([[`Source ${index}`, source]]),
      items: [`Plateau: Source ${index}`],
    });
    await click(dock, 'Ajouter à la scène');
    await expectStatus(
      dock,
      new RegExp(`Source ${index} » est déjà dans la scène${index < 2 ? '.*config.js' : ''}`),
    );
    expect(obs.items).toHaveLength(1);
  }

  obs.inputs = new Map([
    ['Page 2', localFile('C:/Surtitre/overlay2.html')],
    ['Autre site', at('http://127.0.0.1:1/overlay1.html')],
  ]);
  obs.items = ['Plateau: Page 2', 'Plateau: Autre site'];
  await click(dock, 'Ajouter à la scène');
  await expect.poll(() => obs.items.at(-1)).toBe('Plateau: Surtitre – Page 1');
});

test('a text source picked from the list goes on air, and stays there while OBS is away', async () => {
  const { dock, obs, overlay } = await linked();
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
  await sleep(1000);
  await expectLines(page, ['Troisième']);
});

test('another storage’s backup is never overwritten until it is restored or declined', async () => {
  const { dock: first, obs } = await linked();
  await first.check('[name=bold]');
  await savePreset(first, 'Soirée 🎬');
  await expect.poll(() => obs.slots.surtitre).toContain('Soir\\u00e9e');
  await first.close();

  for (const answer of ['Restaurer depuis OBS', 'Ignorer cette sauvegarde']) {
    const backup = obs.slots.surtitre;
    const { dock } = await linked(inObs, obs);
    await savePreset(dock, answer);
    await sleep(2600);
    expect(obs.slots.surtitre).toBe(backup);
    await click(dock, answer);
    const restored = answer.startsWith('Restaurer');
    if (!restored) {
      await expectText(dock.locator('dialog'), /celle-ci sera perdue/);
      await click(dock, 'Annuler');
      await sleep(2600);
      expect(obs.slots.surtitre).toBe(backup);
      await click(dock, answer);
      await click(dock, 'Remplacer');
    }
    await expect.poll(() => presetNames(dock)).toEqual(restored ? ['Soirée 🎬', answer] : [answer]);
    expect((await jsonOf(dock)).bold).toBe(restored);
    await expect.poll(() => obs.slots.surtitre).toContain(answer);
    await dock.close();
  }
});

test('a backup from a newer version is left alone', async () => {
  const obs = await startObsMock();
  obs.slots.surtitre = '{"version":2}';
  const { dock } = await linked(inObs, obs);
  await dock.check('[name=bold]');
  await sleep(2600);
  await expectLink(dock, /version plus récente/);
  expect(obs.slots.surtitre).toBe('{"version":2}');
  expect(await button(dock, 'Ignorer cette sauvegarde').count()).toBe(0);
});
