import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, createOutageLog } from '../shared/failure';
import { PAGE_IDS } from '../shared/pages';
import { DEMO_SCRIPT } from './demo-script';
import type { TextFolder } from './texts/folder';

const STEPS = 8;
const STEP_MS = 300;
const PAUSE_MS = 900;

/** A folder for the demo's texts and transcripts, which goes when the server stops. */
export function demoFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'surtitre-demo-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Speaks the script word by word, in every language and on both pages, for ever. */
export async function playDemo(texts: TextFolder) {
  const log = createOutageLog('Erreur de la démonstration');
  for (let turn = 0; ; turn++) {
    for (let step = 1; step <= STEPS; step++) {
      for (const [lang, sentence] of Object.entries(DEMO_SCRIPT[turn % DEMO_SCRIPT.length] ?? {})) {
        const words = sentence.split(' ');
        const spoken = words.slice(0, Math.ceil((words.length * step) / STEPS)).join(' ');
        try {
          for (const page of PAGE_IDS) await texts.write(page, lang, spoken, step === STEPS);
        } catch (error) {
          log.fail(causeOf(error));
        }
      }
      await sleep(step === STEPS ? PAUSE_MS : STEP_MS);
    }
  }
}
