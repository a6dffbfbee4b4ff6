import { expect, test } from 'vitest';
import {
  click,
  connectToObs,
  expectStatus,
  expectText,
  jsonOf,
  presetNames,
  savePreset,
  unfold,
} from '../support/dock.js';
import { expectLines, sleep } from '../support/screen.js';
import { inObs } from '../support/setups.js';
import { startObs } from './obs.js';

const PASSWORD = 'surtitre-essai';
const expectLink = (dock, state) => expectText(dock.locator('#connexion'), state);

async function linkedDock(obs) {
  const setup = await inObs();
  const dock = await setup.dock();
  await unfold(dock, 'Connexion');
  await connectToObs(dock, obs.url, PASSWORD);
  await expectLink(dock, /Connecté à OBS/);
  return { ...setup, dock };
}

test('a wrong password is told from a right one, and an OBS without browser source says so', async () => {
  const obs = await startObs(PASSWORD);
  const { dock } = await linkedDock(obs);
  await click(dock, 'Ajouter à la scène');
  await expectStatus(dock, /cet OBS n’a pas de source Navigateur/);
  for (const wrong of ['autre', '']) {
    await connectToObs(dock, obs.url, wrong);
    await expectLink(dock, /Mot de passe incorrect/);
    await connectToObs(dock, '127.0.0.1', PASSWORD);
    await expectLink(dock, /Connecté à OBS/);
  }
});

test('a text source goes on air, across a restart and a crash of OBS', async () => {
  const obs = await startObs(PASSWORD);
  const inputName = 'Voix captée';
  const say = (text) => obs.call('SetInputSettings', { inputName, inputSettings: { text } });
  await obs.call('CreateInput', {
    sceneName: 'Scene',
    inputName,
    inputKind: 'text_ft2_source_v2',
    inputSettings: { text: 'L’été...' },
  });
  const { dock, overlay } = await linkedDock(obs);
  const page = await overlay();
  await dock.selectOption('[name=obsSource1]', inputName);
  await expectLines(page, ['L’été']);

  let shown = 'L’été';
  for (const signal of ['SIGINT', 'SIGKILL']) {
    await obs.stop(signal);
    await expectLink(dock, /OBS ne répond pas/);
    await sleep(500);
    await expectLines(page, [shown]);
    await obs.start();
    await expectLink(dock, /Connecté à OBS/);
    shown = `Après ${signal}`;
    await say(shown);
    await expectLines(page, [shown]);
  }
});

test('a backup with accents comes back whole in an empty dock, after a restart', async () => {
  const obs = await startObs(PASSWORD);
  const theirs = { realm: 'OBS_WEBSOCKET_DATA_REALM_GLOBAL', slotName: 'other-tool' };
  await obs.call('SetPersistentData', { ...theirs, slotValue: 'kept' });
  const first = await linkedDock(obs);
  const name = 'Soirée d’été œ € 🎬';
  await first.dock.selectOption('[name=fontFamily]', 'Georgia');
  await savePreset(first.dock, name);
  await expect
    .poll(async () => (await obs.call('GetPersistentData', { ...theirs, slotName: 'surtitre' })).slotValue)
    .toContain('Soir');
  const settings = await jsonOf(first.dock);
  await first.browser.close();
  await obs.stop('SIGINT');
  await obs.start();

  const dock = await (await inObs()).dock();
  await click(dock, 'Restaurer depuis OBS');
  await connectToObs(dock, obs.url, PASSWORD);
  await expect.poll(() => presetNames(dock)).toEqual([name]);
  expect(await jsonOf(dock)).toEqual(settings);
  expect((await obs.call('GetPersistentData', theirs)).slotValue).toBe('kept');
});
