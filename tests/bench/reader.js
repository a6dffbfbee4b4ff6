import { runnerImport } from 'vite';
import { ROOT } from '../support/hosts.js';
import { history } from './latency.js';
import { percentile } from './timing.js';

const load = async (path) => (await runnerImport(`${ROOT}${path}`)).module;

function timed(action) {
  const times = Array.from({ length: 15 }, () => {
    const began = performance.now();
    action();
    return performance.now() - began;
  });
  return percentile(times, 0.5);
}

/** Milliseconds to read each awkward file, and a 64 KiB one of ordinary lines. */
export async function readerCosts() {
  const { readExcerpt, toExcerpt } = await load('shared/text/files/read.ts');
  const cost = (bytes) => timed(() => readExcerpt(toExcerpt(bytes)));
  const huge = Buffer.alloc(60 * 1024 * 1024, history(8000));
  cost(huge);
  return {
    tail: cost(huge.subarray(-64 * 1024)),
    '60 MiB file': cost(huge),
    '10 MB line': cost(Buffer.alloc(10_000_000, 'un été ')),
    'a million dots': cost(Buffer.from(`Bonjour${'.'.repeat(1_000_000)}`)),
    'a million dots, then a word': cost(Buffer.from(`${'.'.repeat(1_000_000)}fin`)),
  };
}
