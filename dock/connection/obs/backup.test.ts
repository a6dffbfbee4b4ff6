// The backup in OBS. Each `freshBrowser` is another storage, or one that OBS has wiped.
import { expect, test } from 'vitest';
import { createValue } from '../../../shared/base/observable';
import { readSavedConnection, savedConnectionSlot } from '../../../shared/link/connection/saved';
import { scriptSlot } from '../../../shared/store/scripts/browser';
import { presetsSlot, settingsSlot } from '../../../shared/store/settings/browser';
import { freshBrowser, onFakeClock, wait } from '../../../tests/support/fake-browser.js';
import { scriptOf } from '../../../tests/support/script.js';
import { getBackupKeeper } from './backup';

const entry = (from) => ({ from, to: from.toUpperCase() });
const preset = (name) => ({ name, settings: {} });

onFakeClock();

/** A dock in a new browser, linked to the OBS that holds `kept.slotValue`. */
async function openDock(kept, settings, presets = []) {
  freshBrowser();
  const call = async (type, { slotValue }) =>
    type === 'SetPersistentData' ? Object.assign(kept, { slotValue }) : kept;
  const backup = getBackupKeeper({ state: createValue('connected'), call });
  backup.state.subscribe(() => {});
  settingsSlot(1).write(settings);
  presetsSlot.write(presets.map(preset));
  await wait(10_000);
  return backup;
}

test.each([
  ['restored', true, { bold: true }, ['Soirée 🎬', 'Neuf']],
  ['declined', false, { italic: true }, ['Neuf']],
])('another storage’s backup is never overwritten until it is %s', async (_, restore, settings, names) => {
  const kept = {};
  await openDock(kept, { bold: true }, ['Soirée 🎬']);
  const first = kept.slotValue;
  expect(first).toContain('Soir\\u00e9e');
  const backup = await openDock(kept, { italic: true }, ['Neuf']);
  expect([backup.state.get().kind, kept.slotValue]).toEqual(['foreign', first]);
  backup.settle(restore);
  await wait(10_000);
  expect(settingsSlot(1).read()).toMatchObject(settings);
  expect(presetsSlot.read()).toEqual(names.map(preset));
  expect(JSON.parse(kept.slotValue).content.presets).toEqual(names.map(preset));
});

test('a backup from a newer version is left alone', async () => {
  const kept = { slotValue: '{"version":2}' };
  const backup = await openDock(kept, { bold: true });
  expect([backup.state.get().kind, kept.slotValue]).toEqual(['newer', '{"version":2}']);
});

test('restoring keeps a hide, and the glossary entries made since', async () => {
  const kept = {};
  await openDock(kept, { bold: true, hideSubtitles: false, show: { glossary: [entry('ancien')] } });
  (await openDock(kept, { hideSubtitles: true, show: { glossary: [entry('neuf')] } })).settle(true);
  expect(settingsSlot(1).read()).toEqual({
    bold: true,
    hideSubtitles: true,
    show: { glossary: ['ancien', 'neuf'].map(entry) },
  });
});

test('where the text comes from is backed up and restored, and no secret is', async () => {
  const kept = {};
  await openDock(kept, {});
  const secret = { address: 'ws://127.0.0.1:4455/', value: 'secret' };
  savedConnectionSlot.write({ keys: { texts: 'C:\\Direct' }, obsPassword: secret, token: secret });
  await wait(10_000);
  expect(kept.slotValue).not.toContain('secret');
  (await openDock(kept, {})).settle(true);
  expect(readSavedConnection().keys).toEqual({ texts: 'C:\\Direct' });
});

test('the cue lists are backed up, and come back to the pages that have loaded none since', async () => {
  const kept = {};
  await openDock(kept, {});
  for (const page of [1, 2]) scriptSlot(page).write(scriptOf([`Été ${page}`]));
  await wait(10_000);
  const backup = await openDock(kept, {});
  scriptSlot(2).write(scriptOf(['Neuve']));
  backup.settle(true);
  expect([1, 2].map((page) => scriptSlot(page).read())).toEqual([scriptOf(['Été 1']), scriptOf(['Neuve'])]);
});
