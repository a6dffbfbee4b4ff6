import { afterEach, describe, expect, test, vi } from 'vitest';
import { createValue } from '../../../shared/base/observable';
import { parseSettings } from '../../../shared/settings/parse';
import { createYouTube, createZoom } from '../../../tests/support/caption-services.js';
import { onFakeClock, wait } from '../../../tests/support/fake-show.js';
import { createCaptionSender } from './sender';
import { createService } from './services';

onFakeClock();
afterEach(() => vi.unstubAllGlobals());

async function start(mock) {
  vi.stubGlobal('fetch', async (url, { method, headers, body = '', signal }) => {
    const [status, text] = mock.answer(method, new URL(url), headers['Content-Type'], body);
    if (mock.hangs) await new Promise((_, reject) => signal.addEventListener('abort', reject));
    return new Response(text, { status });
  });
  const lines = [{ id: 'old', text: 'Before.', time: Date.now(), clear: '' }];
  const record = createValue({ lines, clear: '', settings: parseSettings({}).settings });
  const service = createService(`http://captions.test${mock.address}`, 'fr', createValue(0));
  const answer = createCaptionSender(service, record, createValue(undefined));
  const stop = answer.subscribe(() => {});
  await wait(100);
  async function change(fields, ms = 100) {
    record.set({ ...record.get(), ...fields });
    await wait(ms);
  }
  function air(id, text, fields, ms) {
    const others = record.get().lines.filter((line) => line.id !== id);
    return change({ lines: [...others, { id, text, time: Date.now(), clear: '', ...fields }] }, ms);
  }
  async function restart() {
    stop();
    await wait(5000);
    mock.status = 200;
    answer.subscribe(() => {});
    await wait(100);
  }
  return {
    answer,
    air,
    restart,
    change,
    store: (settings) => change({ settings: parseSettings(settings).settings }),
  };
}

describe.each([
  ['Zoom', () => Object.assign(createZoom(), { seq: 40 })],
  ['YouTube, whose clock is an hour ahead', () => createYouTube(3_600_000)],
])('%s', (_, create) => {
  test('gets each new line once, in any script, and a draft only when it stands still', async () => {
    const mock = create();
    const { air, answer } = await start(mock);
    expect(answer.get()).toMatchObject({ status: 200, toText: false });
    await air(1, 'bon soir', { open: true }, 3000);
    await air(1, 'Bonsoir, 你好.');
    await air(2, 'il en reste deux cents', { open: true }, 5000);
    expect(mock.shown).toBe('Bonsoir, 你好.\nil en reste deux cents ');
    await air(2, 'Il en reste deux cents ce soir.');
    await air(1, 'Corrigé.');
    await air(3, '- Oui ?\n- Non.');
    expect(mock.shown).toBe('Bonsoir, 你好.\nil en reste deux cents ce soir.\n- Oui ?\n- Non.\n');
    expect(answer.get()).toMatchObject({ isAccepted: true, toText: true });
  });

  test('a post with no answer is repeated with its number, and the next ones wait', async () => {
    const mock = create();
    const { air, answer, store } = await start(mock);
    mock.hangs = true;
    await air(1, 'Un.');
    await air(2, 'Deux.', {}, 6000);
    expect(answer.get()).toMatchObject({ status: 'none', isAccepted: false });
    await store({ hideSubtitles: true });
    await wait(6000);
    mock.hangs = false;
    await store({});
    await wait(6000);
    const [first, ...later] = mock.calls.slice(1).map(({ seq }) => seq);
    expect(later).toEqual([first, first, first + 1]);
    expect(mock.shown).toBe('Un.\nDeux.\n');
  });
});

test('what is too late, removed or masked during an outage does not go as it was', async () => {
  const mock = createZoom();
  const { air, answer } = await start(mock);
  mock.status = 400;
  await air(1, 'Trop tard.', {}, 25_000);
  await air(2, 'Un secret.', {}, 3000);
  await air(2, 'Un secret.', { isRemoved: true });
  await air(3, 'Zut.', {}, 3000);
  await air(3, '***.');
  expect(answer.get().status).toBe(400);
  mock.status = 200;
  await wait(3000);
  expect(mock.shown).toBe('***.\n');
  expect(mock.calls.at(-1).lang).toBe('fr-FR');
});

test('nothing goes under a hide or after a clear, and a message goes once', async () => {
  const mock = createYouTube();
  const { air, change, store } = await start(mock);
  await air(1, 'le code est', { open: true });
  await store({ hideSubtitles: true, show: { message: 'Caché' } });
  await wait(6000);
  await change({ clear: 'a' });
  for (const message of ['Pause <br>', 'Pause <br>', '', 'Pause <br>']) await store({ show: { message } });
  await store({});
  await wait(6000);
  expect(mock.shown).toBe('Pause <\u2060br>\nPause <\u2060br>\n');
});

test('a line that never ends goes as it grows', async () => {
  const mock = createZoom();
  const { air } = await start(mock);
  const words = Array.from({ length: 50 }, (_, at) => `mot${at}`);
  for (let count = 1; count <= 50; count++)
    await air(1, words.slice(0, count).join(' '), { open: true }, 300);
  expect(mock.shown).toBe(`${words.slice(0, 40).join(' ')} `);
});

test('after a restart, it goes on from what had gone', async () => {
  const mock = createZoom();
  const { air, restart } = await start(mock);
  await air(1, 'un brouillon', { open: true }, 5000);
  mock.status = 500;
  await air(1, 'Un brouillon fini.');
  await air(2, 'Deux.');
  await restart();
  expect(mock.shown).toBe('un brouillon fini.\nDeux.\n');
});
