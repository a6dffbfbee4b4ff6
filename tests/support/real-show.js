// The built pages behind the steps of line-cases.js.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { chooseInMenu, click, connectToObs, expectText } from './dock.js';
import { withSteps } from './line-cases.js';
import { startObsMock } from './obs-mock.js';
import { expectLines, recordScreen, untilDrawn } from './screen.js';
import { inObs } from './setups.js';

const NAMES = { current: 'current-subtitle', history: 'historical-subtitles' };

/** OBS alone, reading a text source of the mock instead of the current file. */
export async function onObsSource() {
  const [setup, obs] = await Promise.all([inObs(), startObsMock()]);
  const source = { inputKind: 'text_ft2_source_v2', inputSettings: { text: '' } };
  obs.inputs.set('Traduction', source);
  const dock = await setup.dock();
  await connectToObs(dock, obs.url, 'secret');
  await expectText(dock.locator('#connexion'), /Connecté à OBS/);
  await dock.getByLabel('Source texte').selectOption('Traduction');
  await dock.close();
  return {
    ...setup,
    obs,
    write(_name, text) {
      source.inputSettings = { text };
    },
  };
}

export async function realShow(start, settleMs) {
  const setup = await start();
  const contents = new Map();
  const nameOf = (kind, lang = 'en') => `${NAMES[kind]}-${lang}.txt`;
  const page = await setup.overlay();
  await untilDrawn(page);
  let dock;

  /** Presses a button of a dock, and waits for the clear that it stores. */
  async function press(...names) {
    dock ??= await setup.dock();
    for (const name of names) await (name === 'Nouvelle séance' ? chooseInMenu : click)(dock, name);
    await expect.poll(() => dock.locator('[data-json]').textContent()).toContain('"cleared"');
  }

  const show = {
    setup: { settleMs },
    page,
    wait: sleep,
    read: (kind) => contents.get(nameOf(kind)),
    write(kind, content, lang) {
      contents.set(nameOf(kind, lang), content);
      if (content === null) setup.remove(nameOf(kind, lang));
      else setup.write(nameOf(kind, lang), content);
    },
    append(content, lang) {
      const name = nameOf('history', lang);
      contents.set(name, (contents.get(name) ?? '') + content);
      setup.append(name, content);
    },
    clear: () => press('Effacer'),
    shows: (lines) => expectLines(page, lines),
    record: () => recordScreen(page),
    async reload({ forget } = {}) {
      if (forget) {
        await dock?.close();
        await page.goto(`${setup.base}config.example.js`);
        await page.evaluate(() => {
          for (const key of Object.keys(localStorage))
            if (key.startsWith('surtitre:lines')) localStorage.removeItem(key);
        });
      }
      await page.goto(`${setup.base}overlay1.html`);
      await untilDrawn(page);
    },
  };
  if (setup.server) {
    show.transcript = async () =>
      (await setup.server.get('/transcript?format=txt&lang=en')).text.split('\n').slice(0, -1);
    show.newSession = () => press('Nouvelle séance', 'Valider');
  }
  return withSteps(show);
}
