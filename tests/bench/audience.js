// Readers and an overlay on one server, while five languages each change five times a second.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { later } from '../support/cleanup.js';
import { onServer } from '../support/setups.js';
import { history, onAir } from './latency.js';
import { nextStamp, now, summary, watchStamps } from './timing.js';

const LANGUAGES = ['fr', 'es', 'en', 'de', 'it'];
const UPDATES = 150;
const PERIOD_MS = 200;

/** All the languages change at the same instant. Resolves to when each stamp was sent, by language. */
async function speak(server) {
  const sentAt = Object.fromEntries(LANGUAGES.map((lang) => [lang, new Map()]));
  const lines = {};
  const began = now();
  for (let index = 0; index < UPDATES; index++) {
    await sleep(Math.max(0, began + index * PERIOD_MS - now()));
    const posts = LANGUAGES.map((lang) => {
      const stamp = nextStamp();
      lines[lang] = `${index % 5 === 0 ? 'Le public lit' : lines[lang]} ${stamp}`;
      sentAt[lang].set(stamp, now());
      return server.post(`/text?lang=${lang}`, { text: lines[lang], final: index % 5 === 4 });
    });
    await Promise.all(posts);
  }
  await sleep(3000);
  return sentAt;
}

/** A stamp that never came counts as infinitely late. */
const delaysOf = (sentAt, seenAt) =>
  [...sentAt].map(([stamp, at]) => (seenAt[stamp] ?? Number.POSITIVE_INFINITY) - at);

export async function hall(count) {
  const { page, server, write } = await onAir(onServer, { lines: 200 });
  for (const lang of LANGUAGES) write(`historical-subtitles-${lang}.txt`, history(200));
  await page.evaluate(watchStamps);
  const overlayOf = async (sentAt) => summary(delaysOf(sentAt.en, await page.evaluate(() => window.shownAt)));
  const alone = await overlayOf(await speak(server));

  const child = fork(new URL('phones.js', import.meta.url), [server.port, count, ...LANGUAGES]);
  later(() => child.kill());
  await once(child, 'message');
  const sentAt = await speak(server);
  child.send('report');
  const [phones] = await once(child, 'message');
  const delays = phones.map(({ lang, seenAt }) => delaysOf(sentAt[lang], seenAt));
  return {
    alone,
    meanwhile: await overlayOf(sentAt),
    readers: summary(delays.flat()),
    missedLast: delays.filter((own) => !Number.isFinite(own.at(-1))).length,
    bytes: phones.reduce((sum, { bytes }) => sum + bytes, 0) / count / UPDATES,
  };
}
