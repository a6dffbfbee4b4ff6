// A console on which text is selected (Windows), or a pipe that nobody reads, blocks whoever writes to
// it. So another thread does the writing, and the show goes on while that one waits.
import { Console } from 'node:console';
import { once } from 'node:events';
import { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';

const MAX_WAITING = 1000;

/** The thread's code. A terminal gets a stream of its own kind, which writes accents right in any Windows code page. */
const WRITER = `
  const { parentPort } = require('node:worker_threads');
  const { writeSync } = require('node:fs');
  const { isatty, WriteStream } = require('node:tty');
  const terminals = {};
  const pause = new Int32Array(new SharedArrayBuffer(4));
  function write(fd, text) {
    if (isatty(fd)) return (terminals[fd] ??= new WriteStream(fd).on('error', () => {})).write(text);
    for (let bytes = Buffer.from(text); bytes.length > 0; ) {
      try {
        bytes = bytes.subarray(writeSync(fd, bytes));
      } catch (error) {
        if (error.code !== 'EAGAIN') return;
        Atomics.wait(pause, 0, 0, 50);
      }
    }
  }
  parentPort.on('message', ([fd, text]) => {
    write(fd, text);
    parentPort.postMessage(null);
  });
`;

/** Sends `console` through that thread from now on. */
export function detachLog() {
  // Without `stdout` and `stderr`, Node would open the main thread's streams to forward the worker's output.
  const writer = new Worker(WRITER, { eval: true, execArgv: [], stdout: true, stderr: true });
  let waitingCount = 0;
  let droppedCount = 0;

  function send(fd: number, text: string) {
    if (waitingCount >= MAX_WAITING) {
      droppedCount++;
      return;
    }
    waitingCount++;
    writer.postMessage([fd, text]);
  }

  writer.on('message', () => {
    waitingCount--;
    if (waitingCount > 0 || droppedCount === 0) return;
    send(2, `${droppedCount} messages n’ont pas été affichés : la console était bloquée.\n`);
    droppedCount = 0;
  });

  const streamTo = (fd: number) =>
    new Writable({
      decodeStrings: false,
      write(text, _encoding, done) {
        send(fd, String(text));
        done();
      },
    });
  globalThis.console = new Console(streamTo(1), streamTo(2));

  // Node waits for its threads as it exits, and this one may wait for ever.
  process.on('exit', () => {
    if (waitingCount > 0) process.kill(process.pid, 'SIGKILL');
  });

  return {
    started: once(writer, 'online'),
    async flush() {
      while (waitingCount > 0) await sleep(10);
    },
  };
}
