// The server's closed captions, into a mock of OBS.
import { expect, test } from 'vitest';
import { startObsMock } from '../support/obs-mock.js';
import { startServer } from '../support/server.js';

const expectSent = (obs, captions) => expect.poll(() => obs.captions.filter(Boolean)).toEqual(captions);
const expectLast = (obs, caption) => expect.poll(() => obs.captions.at(-1)).toBe(caption);

async function streaming(page) {
  const [server, obs] = await Promise.all([startServer(), startObsMock()]);
  obs.streaming = true;
  await server.save({ currentLang: 'en', show: { captions: 'also' } }, page);
  await server.post('/obs', { address: obs.url, password: 'secret' });
  await expect.poll(() => obs.requests).toContain('GetStreamStatus');
  return { server, obs };
}

test('the server sends them with no page open, across a restart, and clears them as it stops', async () => {
  const { server, obs } = await streaming(1);
  await server.post('/text', 'Un cœur à 5 €.');
  await expectSent(obs, ['Un coeur à 5 EUR.']);
  await server.post('/control/1/clear');
  await expectLast(obs, '');
  await server.stop();
  const again = await server.again();
  await again.post('/text', 'Deux.');
  await expectSent(obs, ['Un coeur à 5 EUR.', 'Deux.']);
  await again.stop();
  await expectLast(obs, '');
});

test('a caption is cleared as the server stops, even before OBS has answered for it', async () => {
  const { server, obs } = await streaming(1);
  obs.streaming = false;
  await server.post('/text', 'Un.');
  await expect
    .poll(() => obs.requests.filter((type) => type === 'GetStreamStatus').length)
    .toBeGreaterThan(2);
  Object.assign(obs, { streaming: true, unanswered: 'SendStreamCaption' });
  await expectLast(obs, 'Un.');
  obs.unanswered = null;
  await server.stop();
  await expectLast(obs, '');
});

test('page 2 can have the track; a hide clears it, and so does turning the captions off', async () => {
  const { server, obs } = await streaming(2);
  await server.post('/text', 'Page one.');
  await server.post('/text?page=2', 'Good evening.');
  await expectSent(obs, ['Good evening.']);
  await server.post('/control/2/hide');
  await expectLast(obs, '');
  await server.post('/control/2/show');
  await server.post('/text?page=2', 'Again.');
  await expectLast(obs, 'Again.');
  await server.save({}, 2);
  await expectLast(obs, '');
});
