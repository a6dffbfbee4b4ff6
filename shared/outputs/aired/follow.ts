// Keeps a page's aired record in one language, from its settings and its text.
import { sameJson } from '../../base/json';
import { lastOf, sameItems } from '../../base/lists';
import { createValue, type Observable, observe } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { uniqueName } from '../../base/unique-name';
import { lastPlaceOf } from '../../lines/line';
import { knownLines, type Text } from '../../lines/text';
import type { Settings } from '../../settings/schema';
import { type Corrector, correctRows, createCorrector } from '../../show/glossary/glossary';
import { createLanguageTrack, type LanguageTrack, type Passage } from '../../show/picture/language-track';
import { listEditsTo } from '../../show/take-back/edits';
import { isCovered } from '../../show/timing/covers';
import type { Feeds } from '../../sources/source';
import { withCues } from './cues';
import { createLiveRecorder } from './live';
import { type AiredLine, findLastTime, type Step, withoutOldest } from './record';

const KEPT_CLEARS = 20;
/** Under a delay, a timer is due within this time. */
const LONGEST_WAIT_MS = 60_000;

export interface AiredRecord {
  lines: AiredLine[];
  /** The id of the last clear. */
  clear: string;
  settings: Settings | null;
}

interface Options {
  settings: Observable<Settings | null>;
  source: Feeds;
  page: PageId;
  lang: string;
  /** What a server has kept of it. */
  kept?: AiredLine[];
  /** Adds what has aired since that was kept. */
  catchUp?(lines: AiredLine[], step: Step): AiredLine[];
  /** Whether what the text holds at first was there before this record. It is, unless a server knows better. */
  isFoundOld?: boolean;
}

/** A word that is masked later leaves the phones' past too. */
function withMasks(lines: AiredLine[], masked: string[] | undefined): AiredLine[] {
  const texts = correctRows(
    lines.map(({ text }) => text),
    createCorrector({ masked }),
  );
  return lines.map((line, index) =>
    texts[index] === line.text ? line : { ...line, text: texts[index] ?? '' },
  );
}

/** The line in progress is never old. */
function findOldEnd(text: Text): number {
  const lines = knownLines(text);
  return lastPlaceOf(lastOf(text.lines)?.open ? lines.slice(0, -1) : lines);
}

/** The clears that the lines have aired under, oldest first. */
const listClears = (lines: AiredLine[]) => [...new Set(['', ...lines.map(({ clear }) => clear)])];

export function followAired(options: Options): Observable<AiredRecord> {
  const { source, page, lang, kept = [] } = options;
  const run = uniqueName();
  let count = 0;
  let clears = listClears(kept);

  const record = createValue<AiredRecord>({ lines: kept, clear: '', settings: null }, (set) => {
    let track: LanguageTrack | undefined;
    let isFoundOld = options.isFoundOld ?? true;
    let live: { tracker: string; update: ReturnType<typeof createLiveRecorder> } | undefined;
    let rules: { lists: unknown; corrector: Corrector } | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function followFeed({ show }: Settings): LanguageTrack {
      const feed = source.feed(page, lang, show.source);
      if (track?.feed === feed) return track;
      // The page has been given another text.
      if (track) isFoundOld = true;
      track?.stop();
      track = createLanguageTrack({
        feed,
        lang,
        output: 'record',
        scrollback: true,
        isFoundOld,
        onChange: update,
      });
      return track;
    }

    /** A script that posts back an old copy of the settings clears nothing. */
    function noteClears(...ids: (string | undefined)[]): string {
      for (const id of ids)
        if (id !== undefined && !clears.includes(id)) clears = [...clears, id].slice(-KEPT_CLEARS);
      return lastOf(clears) ?? '';
    }

    function withLive(lines: AiredLine[], passage: Passage, step: Step): AiredLine[] {
      const { tracker, written } = passage;
      if (!tracker || !written) return lines;
      const oldUpTo = () => (isFoundOld ? findOldEnd(written) : 0);
      if (live?.tracker !== tracker) live = { tracker, update: createLiveRecorder(tracker, lang, oldUpTo()) };
      return live.update(lines, passage, step);
    }

    function update() {
      const settings = options.settings.get();
      const before = record.get();
      if (!settings) return;
      const { glossary, masked, cleared, source: chosen, edits } = settings.show;
      const hasNewRules = !sameJson(rules?.lists, [glossary, masked]);
      if (!rules || hasNewRules)
        rules = { lists: [glossary, masked], corrector: createCorrector(settings.show) };

      const own = followFeed(settings);
      const passage = own.passage(
        { ...settings, extras: { drafts: settings.extras.drafts } },
        listEditsTo(edits, (each) => source.feed(page, each, chosen) === own.feed),
        rules.corrector,
      );
      clearTimeout(timer);
      if (passage.stableForMs < LONGEST_WAIT_MS)
        timer = setTimeout(update, Math.max(1, Math.ceil(passage.stableForMs)));

      const step = {
        now: Math.max(Date.now(), findLastTime(before.lines)),
        // A server places a clear in the text a moment before the settings have it.
        clear: noteClears(passage.written?.clear?.id, cleared?.id),
        isCovered: isCovered(settings, 'record', lang),
        corrector: rules.corrector,
        newId: () => `${run}:${count++}`,
      };
      let lines = hasNewRules && masked ? withMasks(before.lines, masked) : before.lines;
      if (!before.settings) lines = options.catchUp?.(lines, step) ?? lines;
      lines = withoutOldest(withCues(withLive(lines, passage, step), settings, lang, step));
      if (!sameItems(lines, before.lines) || settings !== before.settings || step.clear !== before.clear)
        set({ lines, clear: step.clear, settings });
    }

    const stop = observe(options.settings, update);
    return () => {
      stop();
      track?.stop();
      clearTimeout(timer);
    };
  });
  return record;
}
