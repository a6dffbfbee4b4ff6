// Closed captions through a mock of OBS: who sends them, and what the dock says.
import { expect, test } from 'vitest';
import { connectToObs, expectStatus, expectTab, expectText, jsonOf, openTab } from '../support/dock.js';
import { startObsMock } from '../support/obs-mock.js';
import { expectLines, painted, pixelsOf } from '../support/screen.js';
import { HISTORY, inObs, onServer } from '../support/setups.js';

const PAGE_2 = 'historical-subtitles-page2.txt';
const expectPanel = async (dock, text) => expectText((await openTab(dock, 'Sorties')).locator('#cc'), text);
const expectSent = (obs, captions) => expect.poll(() => obs.captions.filter(Boolean)).toEqual(captions);

async function askFor(setup, mode, page = 1) {
  const dock = await setup.dock(page);
  await openTab(dock, 'Sorties');
  await dock.selectOption('[name="show.captions"]', mode);
  return dock;
}

async function link(dock) {
  const obs = await startObsMock();
  await connectToObs(dock, obs.url, 'secret');
  return obs;
}

test('OBS alone: one overlay sends, with no dock, and another takes over without repeating', async () => {
  const setup = await inObs();
  const dock = await askFor(setup, 'also');
  await expectPanel(dock, /aucune source de cette page/);
  const overlays = [await setup.overlay(), await setup.overlay(), await setup.overlay('overlay-test.html')];
  await expectPanel(dock, /pas de liaison avec OBS/);
  const obs = await link(dock);
  await expectPanel(dock, /OBS ne diffuse pas/);
  obs.streaming = true;
  await expectPanel(dock, /Ils partent dans le stream/);
  await dock.close();

  const said = [];
  for (const [index, overlay] of overlays.entries()) {
    said.push(`Phrase ${index + 1}.`);
    setup.append(HISTORY, `${said.at(-1)}\n`);
    await expectSent(obs, said);
    await overlay.close({ runBeforeUnload: index === 0 });
  }
});

test('page 2 can be captions only, over page 1’s picture, and turning them off clears', async () => {
  const setup = await inObs();
  await setup.store({ currentLang: 'en' }, 2);
  const [first, second] = [await setup.overlay(), await setup.overlay('overlay2.html')];
  const dock = await askFor(setup, 'only', 2);
  const obs = await link(dock);
  obs.streaming = true;
  await expectPanel(dock, /Ils partent dans le stream/);
  setup.write(HISTORY, 'Bonsoir.\n');
  setup.write(PAGE_2, 'Good evening.\n');
  await expectSent(obs, ['Good evening.']);
  await expectLines(first, ['Bonsoir.']);
  expect((await pixelsOf(second)).find(painted).count).toBe(0);
  await expectTab(dock, /CC seuls/, 2);

  await dock.getByRole('link', { name: 'Page 1' }).click();
  await dock.selectOption('[name="show.captions"]', 'also');
  await expectStatus(dock, /n’a qu’une piste/);
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await dock.selectOption('[name="show.captions"]', '');
  await expect.poll(() => obs.captions.at(-1)).toBe('');
  await expectLines(second, ['Good evening.']);
});

test('with the server, a language that captions cannot carry is refused, and one chosen later stops them', async () => {
  const setup = await onServer();
  await setup.store({ currentLang: 'ar' });
  const dock = await askFor(setup, 'also');
  await expectStatus(dock, /impossibles.*arabe/i);
  expect((await jsonOf(dock)).show).toBeUndefined();

  await setup.store({ show: { captions: 'also' } });
  await expectPanel(dock, /pas de liaison avec OBS/);
  const obs = await link(dock);
  obs.streaming = true;
  await expectPanel(dock, /Ils partent dans le stream/);
  // With a server, an overlay leaves them to it.
  await setup.overlay();
  await setup.server.post('/text', 'Hello.');
  await expectSent(obs, ['Hello.']);
  await setup.server.post('/text?lang=ar', 'مرحبا');
  await setup.server.post('/control/1/lang/ar');
  await expectPanel(dock, /n’a pas les caractères de cette langue/);
  await expect.poll(() => obs.captions.at(-1)).toBe('');
  await expectSent(obs, ['Hello.']);
});
