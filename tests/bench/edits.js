// What a posted line costs the server, with a phone reading, after the operator has made some edits.
import { once } from 'node:events';
import WebSocket from 'ws';
import { later } from '../support/cleanup.js';
import { startServer } from '../support/server.js';
import { now, summary } from './timing.js';

const EARLIER_LINES = 100;
const POSTS = { warmUp: 100, measured: 200 };

const lineAt = (index) => `Voici la ligne ${index} de ce discours, écrite en entier.`;

/** Removals and corrections in turn, on the last of the earlier lines. */
const editsOf = (count) =>
  Array.from({ length: count }, (_, turn) => {
    const index = EARLIER_LINES - 1 - turn;
    const anchor = { last: lineAt(index), before: [lineAt(index - 1)], at: index * lineAt(index).length };
    return { id: `edit${turn}`, lang: 'en', text: turn % 2 ? '' : `Correction ${turn}.`, anchor };
  });

/** From each post to the phone's message. Two posts in three are drafts, so the edited lines stay among the last 200. */
export async function postedLineCost(editCount) {
  const server = await startServer();
  for (let index = 0; index < EARLIER_LINES; index++) await server.post('/text', lineAt(index));
  await server.save({ show: { edits: editsOf(editCount) } });
  const { text: transcript } = await server.get('/transcript?format=txt');
  if (transcript.split('Correction').length - 1 !== editCount / 2)
    throw new Error('The edits did not apply.');

  const phone = new WebSocket(`ws://127.0.0.1:${server.port}/audience?page=1&lang=en`);
  later(() => phone.terminate());
  await once(phone, 'message');
  const costs = [];
  for (let index = 0; index < POSTS.warmUp + POSTS.measured; index++) {
    const began = now();
    const text = lineAt(EARLIER_LINES + index);
    await Promise.all([once(phone, 'message'), server.post('/text', { text, final: index % 3 === 2 })]);
    costs.push(now() - began);
  }
  return summary(costs.slice(POSTS.warmUp));
}
