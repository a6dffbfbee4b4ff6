import { sameJson } from '../json';
import { createValue, type Observable, observe } from '../observable';
import type { PageId } from '../pages';
import type { Settings } from '../settings/schema';
import type { TextSource } from '../text/feed';
import { shownLanguages } from './clear';
import { createCorrector } from './glossary';
import { createLanguageTrack, type LanguageTrack } from './language-track';

/** The longest delay that `setTimeout` can hold. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export interface Block {
  lang: string;
  lines: string[];
  /** Changes when the text is taken off the screen on purpose. */
  wipe: string;
}

/** What is on air. */
export interface Picture {
  settings: Settings;
  /** The live text, one block per language. */
  blocks: Block[];
  /** The operator's lines, shown instead of the live text if there are any. */
  message: string[];
}

/** The last `count` lines that the glossary leaves something of. */
function lastCorrected(lines: string[], count: number, correct: (line: string) => string): string[] {
  const kept: string[] = [];
  for (let index = lines.length - 1; index >= 0 && kept.length < count; index--) {
    const line = correct(lines[index] ?? '');
    if (line) kept.unshift(line);
  }
  return kept;
}

/** Joins settings and text into a picture. It only changes when what it shows does. */
export function createPicture(
  settingsValue: Observable<Settings | null>,
  source: TextSource,
  page: PageId,
  linesKept: (settings: Settings) => number = ({ lineClamp }) => lineClamp,
): Observable<Picture | null> {
  const picture = createValue<Picture | null>(null, () => {
    const tracks = new Map<string, LanguageTrack>();
    let correct = createCorrector({});
    let timer: ReturnType<typeof setTimeout> | undefined;

    function follow(languages: string[]) {
      for (const [lang, track] of tracks) {
        if (languages.includes(lang)) continue;
        track.stop();
        tracks.delete(lang);
      }
      for (const lang of languages) {
        if (tracks.has(lang)) continue;
        tracks.set(
          lang,
          createLanguageTrack(source.feed(page, lang), lang, `${page}:${lang}:${source.id}`, update),
        );
      }
    }

    function update() {
      const settings = settingsValue.get();
      if (!settings) return;
      const now = Date.now();
      let wakeAt = Number.POSITIVE_INFINITY;
      const blocks = shownLanguages(settings).flatMap((lang) => {
        const step = tracks.get(lang)?.advance(settings, now);
        if (!step) return [];
        wakeAt = Math.min(wakeAt, step.wakeAt);
        return [{ lang, wipe: step.wipe, lines: lastCorrected(step.lines, linesKept(settings), correct) }];
      });
      clearTimeout(timer);
      if (wakeAt - now < MAX_TIMER_MS) timer = setTimeout(update, wakeAt - now);

      const before = picture.get();
      if (before?.settings === settings && sameJson(before.blocks, blocks)) return;
      const message = (settings.show.message ?? '').split(/\r\n?|\n/).map((line) => line.trim());
      picture.set({ settings, blocks, message: message.filter(Boolean) });
    }

    const stop = observe(settingsValue, (settings) => {
      if (!settings) return;
      correct = createCorrector(settings.show);
      follow(shownLanguages(settings));
      update();
    });
    return () => {
      stop();
      follow([]);
      clearTimeout(timer);
    };
  });
  return picture;
}
