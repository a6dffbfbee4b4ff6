import { expect, test } from 'vitest';
import {
  button,
  click,
  enter,
  expectStatus,
  expectText,
  jsonOf,
  presetNames,
  savePreset,
} from '../support/dock.js';
import { FAULTS } from '../support/hosts.js';
import { sleep } from '../support/screen.js';
import { hosted, SETUPS } from '../support/setups.js';
import { EDITOR_DEFAULTS } from '../support/spec-api.js';

const PRESET = 'select[name=preset]';
const writes = (api) => api.calls().filter((call) => !call.startsWith('GET'));

test.each([
  [1, 'POST /rename-subtitle-preset', 'POST /delete-subtitle-preset'],
  [2, 'POST /rename-vmixsubtitle-preset', 'DELETE /delete-vmixsubtitle-preset/Gala%20%2F%202'],
])('editor %i saves, renames and deletes through its own calls', async (page, rename, remove) => {
  const { dock: open, api } = await hosted();
  const dock = await open(page);
  expect(await button(dock, 'Renommer').count()).toBe(0);
  expect(await button(dock, 'Supprimer').count()).toBe(0);
  await savePreset(dock, 'Gala');
  expect(api.presets.get('Gala')).toEqual(await jsonOf(dock));

  await click(dock, 'Renommer');
  await enter(dock.locator('dialog input'), 'Gala / 2');
  await expect.poll(() => dock.inputValue(PRESET)).toBe('Gala / 2');
  expect(await presetNames(dock)).toEqual(['Gala / 2']);

  await click(dock, 'Supprimer');
  expect(await dock.locator('dialog h2').textContent()).toBe('Supprimer le preset "Gala / 2" ?');
  await dock.keyboard.press('Enter');
  await expect.poll(() => presetNames(dock)).toEqual([]);
  expect(await dock.inputValue(PRESET)).toBe('');
  expect(writes(api)).toEqual(['POST /save-vmixsubtitle-preset', rename, remove]);
  expect(api.presets.size).toBe(0);
});

test('loading a preset replaces the settings, keeps the show, and says what else it changed', async () => {
  const { dock: open, api, store } = await hosted();
  const show = { delay: 2, glossary: [{ from: 'a', to: 'b' }] };
  await store({ bold: true, extras: { rollUp: true }, show });
  api.presets.set('Soir', { color: '#ff0000', currentLang: 'de', hideSubtitles: true, show: { delay: 9 } });
  const dock = await open();
  await dock.selectOption(PRESET, 'Soir');
  const expected = { ...EDITOR_DEFAULTS, color: '#ff0000', currentLang: 'de', hideSubtitles: true, show };
  await expect.poll(() => api.settings[1]).toEqual(expected);
  expect(await jsonOf(dock)).toEqual(expected);
  await expectStatus(dock, /langue passe en allemand.*masqués/);

  await savePreset(dock, 'Copie');
  expect(api.presets.get('Copie')).not.toHaveProperty('show');
  expect(await dock.getByText('diffère').count()).toBe(0);
  await dock.check('[name=italic]');
  await expectText(dock.locator('main'), /diffère de ce preset/);
  await click(dock, 'Recharger');
  await expect.poll(() => dock.getByText('diffère').count()).toBe(0);
});

test('an empty, unchanged or cancelled answer does nothing, nor does the empty option', async () => {
  const { dock: open, api } = await hosted();
  const dock = await open();
  await savePreset(dock, 'Gala');
  const name = dock.locator('dialog input');
  for (const opener of ['Enregistrer comme preset', 'Renommer']) {
    await click(dock, opener);
    await enter(name, '  ');
    await click(dock, opener);
    await name.fill('Autre');
    await name.press('Escape');
    await click(dock, opener);
    await name.fill('Autre');
    await click(dock, 'Annuler');
  }
  await click(dock, 'Renommer');
  await enter(name, 'Gala');
  await click(dock, 'Supprimer');
  await click(dock, 'Annuler');
  await dock.selectOption(PRESET, '');
  await sleep(300);
  expect(await dock.locator('dialog').count()).toBe(0);
  expect(writes(api)).toEqual(['POST /save-vmixsubtitle-preset']);
  expect(api.calls().join()).not.toContain('load-');
});

test('a taken name is asked about on saving and refused on renaming, like . and ..', async () => {
  const { dock: open, api } = await hosted();
  const dock = await open();
  await savePreset(dock, 'Un');
  // Saved by another dock, since this one loaded its list.
  api.presets.set('Deux', { bold: true });
  await click(dock, 'Enregistrer comme preset');
  await enter(dock.locator('dialog input'), 'Deux');
  await button(dock, 'Remplacer').waitFor();
  expect(api.presets.get('Deux')).toEqual({ bold: true });
  await click(dock, 'Remplacer');
  await expect.poll(() => dock.inputValue(PRESET)).toBe('Deux');
  expect(api.presets.get('Deux')).toEqual(EDITOR_DEFAULTS);

  await click(dock, 'Renommer');
  for (const [name, cause] of [
    ['Un', /existe déjà/],
    ['..', /adresse/],
    ['.', /adresse/],
    ['x'.repeat(121), /120 caractères/],
  ]) {
    await enter(dock.locator('dialog input'), name);
    await expectText(dock.getByRole('alert'), cause);
  }
  expect(writes(api).join()).not.toContain('rename');
});

test.each(SETUPS)('preset names hold anything that people type: %s', async (_, start) => {
  const dock = await (await start()).dock(2);
  const names = [
    'Soirée  d’été 🎬',
    'a/b?c#d%20e%"f"',
    '__proto__',
    '<img src=x>',
    '..\\CON',
    '$& $1',
    '100%',
  ];
  for (const [index, name] of names.entries()) {
    await dock.locator('input[type=range][name=strokeWidth]').fill(String(index));
    await savePreset(dock, name);
  }
  await dock.reload();
  await expect.poll(() => presetNames(dock)).toEqual(names);
  for (const [index, name] of names.entries()) {
    await dock.selectOption(PRESET, { value: name });
    await expect.poll(() => dock.inputValue(PRESET)).toBe(name);
    expect((await jsonOf(dock)).strokeWidth).toBe(index);
    await click(dock, 'Supprimer');
    await dock.locator('dialog').getByRole('button', { name: 'Supprimer' }).click();
    await expect.poll(() => presetNames(dock)).toEqual(names.slice(index + 1));
  }
});

test('preset failures are logged in French and told, change nothing, and a save is retried', async () => {
  const { dock: open, api } = await hosted();
  api.presets.set('Parti', {});
  const dock = await open();
  await savePreset(dock, 'Gala');
  api.presets.delete('Parti');
  await dock.selectOption(PRESET, 'Parti');
  await expectStatus(dock, /« Parti » non chargé/);
  expect(api.posts()).toEqual([]);

  api.fault = FAULTS.down;
  await click(dock, 'Renommer');
  await enter(dock.locator('dialog input'), 'Autre');
  await expectStatus(dock, /non renommé/);
  await click(dock, 'Supprimer');
  await dock.keyboard.press('Enter');
  await expectStatus(dock, /non supprimé/);
  await click(dock, 'Enregistrer comme preset');
  await enter(dock.locator('dialog input'), 'Neuf');
  await expectStatus(dock, /« Neuf » non enregistré/);
  for (const action of ['chargement', 'renommage', 'suppression', 'sauvegarde']) {
    expect(dock.errors.join()).toContain(`Erreur ${action} du preset`);
  }
  api.fault = null;
  await expect.poll(() => presetNames(dock)).toEqual(['Gala', 'Neuf']);
});
