// « Retirer » and « Corriger », from the built dock. dock/lines/ has the cases, on a fake clock.
import { expect, test } from 'vitest';
import {
  button,
  chooseInMenu,
  click,
  correct,
  expectText,
  jsonOf,
  lineItem,
  lineItems,
  openTab,
  setDelay,
  UNDO,
} from '../support/dock.js';
import { FAULTS } from '../support/hosts.js';
import { expectLines, linesOf, recordScreen, styleOf } from '../support/screen.js';
import { CURRENT, HISTORY, hosted, inObs, onServer } from '../support/setups.js';

test('held lines are caught, aired ones mended, and a reload changes nothing', async () => {
  const { overlay, dock: open, write, append, store } = await inObs();
  write(HISTORY, 'It has aired.\n');
  const [page, dock] = [await overlay(), await open()];
  await expectLines(page, ['It has aired.']);
  await openTab(dock, 'Direct');
  await lineItem(dock, 'aired').waitFor();
  await store({ color: 'red', show: { delay: 30 } });
  await expect.poll(() => styleOf(page, 'color')).toBe('rgb(255, 0, 0)');
  const states = await recordScreen(page);
  append(HISTORY, 'A rude line.\nA good line.\n');
  await expectText(lineItem(dock, 'rude'), /\d+ s$/);
  await click(lineItem(dock, 'rude'), 'Retirer');
  // Not earlier: a draft that is read before those two lines is, by order, the first of them.
  write(CURRENT, 'the mayer is hear');
  await correct(dock, 'mayer', 'The <b>mayor</b> is here.');
  append(HISTORY, 'The mayer is hear.\n');
  write(CURRENT, '');
  await setDelay(dock, 0);
  const lines = ['It has aired.', 'A good line.', 'The <b>mayor</b> is here.'];
  await expectLines(page, lines);
  expect((await states()).join()).not.toMatch(/rude|mayer/);

  await correct(dock, 'aired', 'It was mended.');
  lines[0] = 'It was mended.';
  await expectLines(page, lines);
  for (const each of [page, dock]) await each.reload();
  await expectLines(page, lines);
  await expectLines(await overlay('overlay-test.html'), lines.slice(1));
  await click(lineItem(dock, 'rude'), 'Rétablir');
  await expectLines(page, [lines[0], 'A rude line.', ...lines.slice(1)]);
});

test('edits stay in the transcript after a restart, and after « Nouvelle séance »', async () => {
  const { dock: open, server } = await onServer();
  const dock = await openTab(await open(), 'Direct');
  for (const text of ['Un.', 'Deux.', 'Trois.']) await server.post('/text', text);
  await click(lineItem(dock, 'Un.'), 'Retirer');
  await correct(dock, 'Trois.', 'Quatre.');
  for (const name of ['Retirer', 'Rétablir']) await click(lineItem(dock, 'Quatre.'), name);
  await expectText(lineItem(dock, 'Quatre.'), /corrigée/);
  await server.stop();
  await server.again();
  expect((await server.get('/transcript?format=txt')).text).toBe('Deux.\nQuatre.\n');
  await server.post('/control/1/reset');
  expect((await server.settings()).show).not.toHaveProperty('edits');
  const { sessions } = (await server.get('/transcripts')).json;
  expect((await server.get(`/transcript?format=txt&session=${sessions[1].id}`)).text).toBe(
    'Deux.\nQuatre.\n',
  );
});

test('the list holds still under the pointer, and a double click removes its line', async () => {
  const { overlay, dock: open, server, store } = await onServer();
  await store({ lineClamp: 60 });
  const [page, dock] = [
    await overlay(undefined, { width: 960, height: 3000 }),
    await openTab(await open(1, { width: 300, height: 700 }), 'Direct'),
  ];
  const say = async (from, to) => {
    for (let index = from; index < to; index++) await server.post('/text', `Line ${index}.`);
    await lineItem(dock, `Line ${to - 1}.`).waitFor({ state: 'attached' });
  };
  await say(0, 1);
  await lineItem(dock, 'Line 0.').hover();
  await say(1, 2);
  expect(await dock.locator('#direct').innerText()).not.toContain('nouvelle ligne');
  await dock.mouse.move(150, 5);
  await say(2, 30);
  await server.post('/text', { text: 'first draft\nthe second one', final: false });
  const target = button(lineItem(dock, 'second one'), 'Retirer');
  await target.hover();
  const box = await target.boundingBox();
  await server.post('/text', {
    text: `first draft ${'that grows '.repeat(12)}\nthe second one`,
    final: false,
  });
  await lineItem(dock, 'grows').waitFor();
  expect(await target.boundingBox()).toEqual(box);
  await dock.mouse.dblclick(box.x + 5, box.y + 5);
  await expect.poll(async () => (await linesOf(page)).at(-1)).toMatch(/^first draft/);
  await say(30, 40);
  expect(await button(lineItem(dock, 'second one'), 'Rétablir').boundingBox()).toEqual(box);
  await expectText(dock.locator('#direct'), /\d+ nouvelles lignes/);

  await dock.mouse.move(150, 5);
  await expect.poll(() => lineItems(dock).count()).toBe(30);
  const [list, last] = [
    await dock.locator('.lines').boundingBox(),
    await lineItems(dock).last().boundingBox(),
  ];
  expect(last.y + last.height).toBeLessThanOrEqual(list.y + list.height);
});

test('with a hosted API the dock advises a delay, and does not call an unsaved edit done', async () => {
  const { dock: open, write, append, store, api, skip } = await hosted();
  write(HISTORY, 'Wrong.\n');
  const dock = await openTab(await open(), 'Direct');
  await expectText(dock.locator('#direct'), /retard de 10 s/);
  api.fault = FAULTS.down;
  await click(lineItem(dock, 'Wrong'), 'Retirer');
  await expectText(lineItem(dock, 'Wrong'), /non enregistré/);
  api.fault = null;
  await skip(2000);
  await button(lineItem(dock, 'Wrong'), 'Rétablir').waitFor();
  await expectText(lineItem(dock, 'Wrong'), /^Wrong\.\s*$/);

  // The countdown leaves out the 6 s that an edit may take to arrive.
  await store({ show: { delay: 30 } });
  await skip(5000);
  await expect.poll(() => jsonOf(dock)).toMatchObject({ show: { delay: 30 } });
  append(HISTORY, 'Held.\n');
  const [, seconds] = /(\d+)\ss$/.exec(await lineItem(dock, 'Held').innerText());
  expect(Number(seconds)).toBeLessThanOrEqual(24);
});

test.each([
  ['OBS alone', inObs],
  ['the server', onServer],
])(
  'with %s, a removal reaches the other page and the translation, and one undo brings all back',
  async (_, start) => {
    const setup = await start();
    const source = { current: 'current-subtitle-{lang}.txt', history: 'historical-subtitles-{lang}.txt' };
    await setup.store({ currentLang: 'en', extras: { secondLang: 'fr' }, show: { source } }, 2);
    const [dock, second] = [
      await openTab(await setup.dock(), 'Direct'),
      await setup.overlay('overlay2.html'),
    ];
    setup.append(HISTORY, 'Hello.\nA secret.\n');
    setup.append('historical-subtitles-fr.txt', 'Bonjour.\nUn mystère.\n');
    const all = ['Hello.', 'A secret.', 'Bonjour.', 'Un mystère.'];
    await expectLines(second, all);

    await click(lineItem(dock, 'A secret.'), 'Retirer');
    await expectLines(second, ['Hello.', 'Bonjour.']);
    await click(dock, UNDO);
    await expectLines(second, all);
    await click(lineItem(dock, 'A secret.'), 'Retirer');
    await expectLines(second, ['Hello.', 'Bonjour.']);
    await click(lineItem(dock, 'Un mystère.'), 'Rétablir');
    await expectLines(second, ['Hello.', 'Bonjour.', 'Un mystère.']);
  },
);

test('« Tout masquer » hides both pages, and leaves an unsaved page 2 in its language', async () => {
  const setup = await onServer();
  const dock = await setup.dock();
  const read = async () => Object.values((await setup.server.get('/status')).json.pages);
  for (const [name, hideSubtitles] of [
    ['Tout masquer', true],
    ['Tout afficher', false],
  ]) {
    await chooseInMenu(dock, name);
    await expect.poll(read).toMatchObject([{ hideSubtitles }, { hideSubtitles, currentLang: 'en' }]);
  }
});
