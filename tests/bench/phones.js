// A hall of phones, in a process of its own: it notes when each gets each stamp, and the bytes that it took.
import { once } from 'node:events';
import WebSocket from 'ws';
import { now } from './timing.js';

const [port, count, ...languages] = process.argv.slice(2);
const phones = [];
for (let index = 0; index < Number(count); index++) {
  const phone = { lang: languages[index % languages.length], seenAt: {}, bytes: 0 };
  const socket = new WebSocket(`ws://127.0.0.1:${port}/audience?page=1&lang=${phone.lang}`);
  await once(socket, 'message');
  socket.on('message', (data) => {
    const at = now();
    phone.bytes += data.length;
    for (const stamp of data.toString('latin1').match(/stamp\d+/g) ?? []) phone.seenAt[stamp] ??= at;
  });
  phones.push(phone);
}
process.send('ready');
await once(process, 'message');
process.send(phones);
