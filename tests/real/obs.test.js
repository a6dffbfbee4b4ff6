import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { listSceneItems } from '../../dock/connection/obs/scene.ts';
import {
  click,
  connectToObs,
  expectStatus,
  expectText,
  jsonOf,
  openTab,
  presetNames,
  savePreset,
} from '../support/dock.js';
import { expectLines } from '../support/screen.js';
import { inObs, onServer } from '../support/setups.js';
import { startObs } from './obs.js';

const PASSWORD = 'surtitre-essai';
const expectLink = (dock, state) => expectText(dock.locator('#connexion'), state);

async function linkedDock(obs, start = inObs) {
  const setup = await start();
  const dock = await setup.dock();
  await connectToObs(dock, obs.url, PASSWORD);
  await expectLink(dock, /Connecté à OBS/);
  return { ...setup, dock };
}

test('a wrong password is told from a right one, and an OBS without browser source says so', {
  tags: 'ci',
}, async () => {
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

test('half a character in a text source harms neither OBS nor the picture, whoever reads it', {
  tags: 'ci',
}, async () => {
  const obs = await startObs(PASSWORD);
  const inputName = 'Voix';
  await obs.call('CreateInput', { sceneName: 'Scene', inputName, inputKind: 'text_ft2_source_v2' });
  for (const start of [inObs, onServer]) {
    const { dock, overlay, browser } = await linkedDock(obs, start);
    const page = await overlay();
    await dock.selectOption('[name=obsSource1]', inputName);
    for (const [text, shown] of [
      ['Un caf~', 'Un caf'],
      ['Un café tr~s chaud', 'Un café trs chaud'],
      ['Un café très chaud', 'Un café très chaud'],
    ]) {
      await obs.call('SetInputSettings', { inputName, inputSettings: { text } });
      await expectLines(page, [shown]);
    }
    await browser.close();
  }
});

test('a scene’s items are found inside a nested scene, hidden with it', async () => {
  const obs = await startObs(PASSWORD);
  await obs.call('CreateScene', { sceneName: 'Habillage' });
  await obs.call('CreateInput', {
    sceneName: 'Habillage',
    inputName: 'Titres',
    inputKind: 'text_ft2_source_v2',
  });
  const { sceneItemId } = await obs.call('CreateSceneItem', {
    sceneName: 'Scene',
    sourceName: 'Habillage',
    sceneItemEnabled: false,
  });
  const closedEyes = [{ sceneName: 'Scene', sceneItemId }];
  expect(await listSceneItems(obs, 'Scene')).toEqual([
    { name: 'Habillage', closedEyes },
    { name: 'Titres', within: 'Habillage', closedEyes },
  ]);
  const isActive = async () => (await obs.call('GetSourceActive', { sourceName: 'Titres' })).videoActive;
  await obs.call('SetCurrentProgramScene', { sceneName: 'Scene' });
  await expect.poll(isActive).toBe(false);
  await obs.call('SetSceneItemEnabled', { ...closedEyes[0], sceneItemEnabled: true });
  await expect.poll(isActive).toBe(true);
});

test('a backup with accents comes back whole in an empty dock, after a restart', async () => {
  const obs = await startObs(PASSWORD);
  const theirs = { realm: 'OBS_WEBSOCKET_DATA_REALM_GLOBAL', slotName: 'other-tool' };
  await obs.call('SetPersistentData', { ...theirs, slotValue: 'kept' });
  const first = await linkedDock(obs);
  const name = 'Soirée d’été œ € 🎬';
  await openTab(first.dock, 'Style');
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
  await openTab(dock, 'Connexion');
  await click(dock, 'Restaurer depuis OBS');
  await connectToObs(dock, obs.url, PASSWORD);
  await expect.poll(() => presetNames(dock)).toEqual([name]);
  expect(await jsonOf(dock)).toEqual(settings);
  expect((await obs.call('GetPersistentData', theirs)).slotValue).toBe('kept');
});
