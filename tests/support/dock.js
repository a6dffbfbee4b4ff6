// What an operator does in the dock.
import { expect } from 'vitest';

export const button = (dock, name) => dock.getByRole('button', { name, exact: true });
export const click = (dock, name) => button(dock, name).click();
export const slider = (dock, name) => dock.locator(`input[type=range][name="${name}"]`);
export const textField = (dock, name) => dock.locator(`input[type=text][name="${name}"]`);
/** Shows a tab. From 900 px, « Direct » is always in view. */
export async function openTab(dock, name) {
  await dock.getByRole('tablist').waitFor();
  const tab = dock.getByRole('tab', { name });
  if (name !== 'Direct' || (await tab.count()) > 0) await tab.click();
  return dock;
}

/** Opens a fold, and the tab that holds it. */
export async function unfold(dock, title) {
  const fold = dock.locator('summary', { hasText: new RegExp(`^${title}`) });
  await openTab(dock, await fold.evaluate((summary) => summary.closest('.tab-panel').ariaLabel));
  if (!(await fold.evaluate((summary) => summary.parentElement.open))) await fold.click();
}

export async function chooseInMenu(dock, name) {
  await click(dock, 'Menu');
  await dock.locator('.menu').getByText(name).click();
}

export async function setDelay(dock, seconds) {
  await openTab(dock, 'Direct');
  await dock.selectOption('[name="show.delay"]', String(seconds));
}

export const jsonOf = async (dock) => JSON.parse(await dock.locator('[data-json]').textContent());

/** French typography's no-break spaces, as plain ones. */
const plain = (text) => text.replace(/\s+/g, ' ');

export const expectText = (locator, text) =>
  expect.poll(async () => plain(await locator.innerText())).toMatch(text);
export const expectStatus = (dock, text) => expectText(dock.getByRole('status'), text);

export const optionsOf = (dock, name) =>
  dock.locator(`select[name=${name}] option`).evaluateAll((all) => all.map(({ value }) => value));
export const presetNames = (dock) => optionsOf(dock, 'preset').then((names) => names.slice(1));

export async function enter(field, text) {
  await field.fill(text);
  await field.press('Enter');
}

export async function savePreset(dock, name) {
  await openTab(dock, 'Style');
  await click(dock, 'Enregistrer comme preset');
  await enter(dock.locator('dialog input'), name);
  await expect.poll(() => dock.locator('select[name=preset]').inputValue()).toBe(name);
}

/** Drags a slider's thumb through these fractions of its track. `between` runs while it is held. */
export async function drag(dock, name, fractions, between) {
  const track = slider(dock, name);
  await track.scrollIntoViewIfNeeded();
  const box = await track.boundingBox();
  const move = (fraction) =>
    dock.mouse.move(box.x + 1 + (box.width - 2) * fraction, box.y + box.height / 2, { steps: 4 });
  await move(fractions[0]);
  await dock.mouse.down();
  for (const fraction of fractions.slice(1)) {
    await move(fraction);
    await between?.();
  }
  await dock.mouse.up();
}

export async function connectToObs(dock, address, password) {
  await unfold(dock, 'OBS');
  await dock.getByLabel('Adresse d’OBS').fill(address);
  await dock.getByLabel('Mot de passe').fill(password);
  await click(dock, 'Connecter');
}

/** A page's state, as the top bar gives it. */
export const expectTab = (dock, text, page = 1) => expectText(dock.locator('.page-link').nth(page - 1), text);

/** What the checklist of « Connexion » says. */
export async function expectCheck(dock, text) {
  await openTab(dock, 'Connexion');
  await expectText(dock.locator('.checklist'), text);
}

export const lineItems = (dock) => dock.getByRole('list', { name: 'Lignes' }).getByRole('listitem');
export const lineItem = (dock, text) => lineItems(dock).filter({ hasText: text });

export async function correct(dock, line, text) {
  await click(lineItem(dock, line), 'Corriger');
  await enter(dock.getByLabel('Correction'), text);
}

export function paste(field, text) {
  return field.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function addToGlossary(dock, from, to) {
  await openTab(dock, 'Glossaire');
  await dock.getByLabel('Mot reçu').fill(from);
  await enter(dock.getByLabel('À afficher'), to);
}

export const UNDO = 'Annuler la modification';

export async function importText(dock, text) {
  await unfold(dock, 'Export et import');
  await dock.getByLabel('Collez ici un export').fill(text);
  await click(dock, 'Importer');
}
