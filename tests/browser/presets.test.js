import { expect, test } from 'vitest';
import { stopClock } from '../support/browser.js';
import {
  button,
  click,
  enter,
  expectStatus,
  expectText,
  jsonOf,
  presetNames,
  savePreset,
  UNDO,
  unfold,
} from '../support/dock.js';
import { FAULTS } from '../support/hosts.js';
import { hosted, inObs } from '../support/setups.js';
import { EDITOR_DEFAULTS } from '../support/spec-api.js';

const PRESET = 'select[name=preset]';
const writes = (api) => api.calls().filter((call) => !call.startsWith('GET'));

test('a preset is saved, renamed and deleted, through the editor’s own calls, and can be put back', async () => {
  const { dock: open, api } = await hosted();
  const dock = await open(2);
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
  expect(writes(api)).toEqual([
    'POST /save-vmixsubtitle-preset',
    'POST /rename-vmixsubtitle-preset',
    'DELETE /delete-vmixsubtitle-preset/Gala%20%2F%202',
  ]);
  expect(api.presets.size).toBe(0);
  await click(dock, UNDO);
  await expect.poll(() => api.presets.get('Gala / 2')).toEqual(await jsonOf(dock));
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
  const dock = await open(1, undefined, stopClock);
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
  await dock.check('[name=bold]');
  await expect
    .poll(() => writes(api))
    .toEqual(['POST /save-vmixsubtitle-preset', 'POST /save-vmixsubtitle-settings1']);
  expect(await dock.locator('dialog').count()).toBe(0);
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

test('the list keeps a name’s spaces, and its markup stays text', async () => {
  const dock = await (await inObs()).dock();
  const names = ['Soirée  d’été 🎬', '<img src=x>', '__proto__'];
  for (const [index, name] of names.entries()) {
    await dock.locator('input[type=range][name=strokeWidth]').fill(String(index));
    await savePreset(dock, name);
  }
  expect(await presetNames(dock)).toEqual(names);
  for (const [strokeWidth, value] of names.entries()) {
    await dock.selectOption(PRESET, { value });
    await expect.poll(() => jsonOf(dock)).toMatchObject({ strokeWidth });
  }
});

test('preset failures are logged in French and told, change nothing, and a save is retried', async () => {
  const { dock: open, api, skip } = await hosted();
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
  await skip(3000);
  await expect.poll(() => presetNames(dock)).toEqual(['Gala', 'Neuf']);
});

async function withPresets(settings = {}) {
  const setup = await hosted();
  await setup.store(settings);
  setup.api.presets
    .set('Un', { bold: true, currentLang: 'de', hideSubtitles: false })
    .set('Deux', { italic: true });
  const dock = await setup.dock();
  await expect.poll(() => presetNames(dock)).toEqual(['Un', 'Deux']);
  return { ...setup, dock };
}

test('undoing a preset hides the text again, and « Style seulement » never shows it', async () => {
  const kept = { hideSubtitles: true, opacity: 0.5, currentLang: 'it', extras: { secondLang: 'es' } };
  const { dock, api } = await withPresets(kept);
  await dock.selectOption(PRESET, 'Un');
  await expectStatus(dock, /maintenant affichés/);
  await click(dock, UNDO);
  await expect.poll(() => api.settings[1]).toMatchObject({ ...kept, bold: false });
  await dock.getByLabel('Style seulement').check();
  await dock.reload();
  await dock.selectOption(PRESET, 'Un');
  await expect.poll(() => api.settings[1]).toMatchObject({ ...kept, bold: true });
});

test('a hide that follows the choice of a slow preset stays', async () => {
  const { dock, api } = await withPresets();
  const load = dock.waitForRequest('**/load-*/*');
  let answer;
  await dock.route('**/load-*/*', (route) => {
    answer = () => route.continue();
  });
  await dock.selectOption(PRESET, 'Un');
  await load;
  await click(dock, 'Masquer');
  await answer();
  await expectStatus(dock, /« Un » chargé/);
  await expect.poll(() => api.settings[1]).toMatchObject({ bold: true, hideSubtitles: true });
});

test('presets are browsed, renamed and deleted without going on air', async () => {
  const { dock, api } = await withPresets();
  for (const key of ['ArrowDown', 'ArrowDown']) await dock.press(PRESET, key);
  await click(dock, 'Renommer');
  await enter(dock.locator('dialog input'), 'Trois');
  await expect.poll(() => dock.inputValue(PRESET)).toBe('Trois');
  await unfold(dock, 'Ranger les presets');
  await dock.getByLabel('Choisir sans charger').check();
  await dock.reload();
  await dock.selectOption(PRESET, 'Un');
  await click(dock, 'Supprimer');
  await dock.keyboard.press('Enter');
  await expect.poll(() => presetNames(dock)).toEqual(['Trois']);
  expect(api.posts()).toEqual([]);
  await dock.press(PRESET, 'ArrowDown');
  await dock.press(PRESET, 'Enter');
  await expect.poll(() => api.settings[1]).toMatchObject({ italic: true });
});

test('a double click, or Enter twice, on a taken name leaves the question open', async () => {
  const { dock: open, api } = await hosted();
  api.presets.set('Gala', { italic: true });
  const dock = await open(1, undefined, stopClock);
  for (const confirm of [
    () => button(dock, 'Valider').dblclick({ delay: 60 }),
    async () => {
      await dock.keyboard.press('Enter');
      await button(dock, 'Remplacer').waitFor();
      await dock.keyboard.press('Enter');
    },
  ]) {
    await click(dock, 'Enregistrer comme preset');
    await dock.fill('dialog input', 'Gala');
    await confirm();
    await button(dock, 'Remplacer').waitFor();
    await dock.clock.runFor(1000);
    await expect.poll(() => button(dock, 'Remplacer').isEnabled()).toBe(true);
    await click(dock, 'Annuler');
  }
  expect(writes(api)).toEqual([]);
});

test('a preset save that is tried again asks before it replaces a newer one', async () => {
  const { dock, api, skip } = await withPresets();
  api.fault = FAULTS.down;
  await click(dock, 'Enregistrer comme preset');
  await enter(dock.locator('dialog input'), 'Neuf');
  await expectStatus(dock, /« Neuf » non enregistré/);
  api.presets.set('Neuf', { color: 'blue' });
  api.fault = null;
  await skip(3000);
  await click(dock, 'Annuler');
  await expectStatus(dock, /pris entre-temps/);
  expect(api.presets.get('Neuf')).toEqual({ color: 'blue' });
  // The list learns of another dock's presets.
  api.presets.delete('Un');
  await skip(5000);
  await expect.poll(() => presetNames(dock)).toEqual(['Deux', 'Neuf']);
});

test('a preset that is replaced elsewhere no longer looks loaded', async () => {
  const { dock, api, skip } = await withPresets();
  await dock.selectOption(PRESET, 'Deux');
  await expectStatus(dock, /chargé/);
  api.presets.set('Deux', { color: 'blue' });
  await skip(5000);
  await expectText(dock.locator('#presets'), /remplacé ailleurs/);
  await click(dock, 'Charger');
  await expect.poll(() => api.settings[1]).toMatchObject({ color: 'blue' });
});
