import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createOutageLog, describeError } from '../../shared/base/failure';
import { PAGE_IDS } from '../../shared/base/pages';
import type { TextFolder } from '../texts/folder';
import { DEMO_SCRIPT, type Sentence, type Turn } from './demo-script';

const STEPS = 8;
const STEP_MS = 300;
/** The step at which a misheard draft is put right. */
const CORRECTED_AT = 6;
const PAUSE_MS = { afterSentence: 900, aroundBurst: 3000 };

/** Writes that are under way may add files during the removal, so it can take several tries. */
function removeFolder(folder: string, tries = 20) {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    if (tries > 1) removeFolder(folder, tries - 1);
  }
}

/** A folder for the demo's texts and transcripts, which goes when the server stops. */
export function createDemoFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'surtitre-demo-'));
  process.on('exit', () => removeFolder(folder));
  return folder;
}

function takeFirstWords(sentence: string, share: number): string {
  const words = sentence.split(' ');
  return words.slice(0, Math.ceil(words.length * share)).join(' ');
}

/** Plays the script in every language and on both pages, for ever. */
export async function playDemo(texts: TextFolder) {
  const log = createOutageLog('Erreur de la démonstration');

  async function write(sentence: Sentence, share: number) {
    try {
      for (const [lang, text] of Object.entries(sentence))
        for (const page of PAGE_IDS)
          await texts.write(page, lang, { text: takeFirstWords(text, share), final: share === 1 });
    } catch (error) {
      log.fail(describeError(error));
    }
  }

  async function play(turn: Turn) {
    if ('burst' in turn) {
      await sleep(PAUSE_MS.aroundBurst);
      for (const sentence of turn.burst) await write(sentence, 1);
      return sleep(PAUSE_MS.aroundBurst);
    }
    for (let step = 1; step <= STEPS; step++) {
      const misheard = step < CORRECTED_AT ? turn.misheard : undefined;
      await write(misheard ?? turn.spoken, step / STEPS);
      await sleep(step === STEPS ? PAUSE_MS.afterSentence : STEP_MS);
    }
  }

  for (;;) for (const turn of DEMO_SCRIPT) await play(turn);
}
