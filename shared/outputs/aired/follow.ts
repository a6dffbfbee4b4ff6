// Keeps a page's aired record in one language, from its settings and its text.
import { lastOf, sameItems } from '../../base/lists';
import { createValue, type Observable, observe } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { createUniqueName } from '../../base/unique-name';
import { findLastPlace } from '../../lines/line';
import { listKnownLines, type Text } from '../../lines/text';
import type { Settings } from '../../settings/schema';
import {
  type Corrector,
  correctRows,
  createCorrector,
  createCorrectorCache,
} from '../../show/glossary/glossary';
import {
  createLanguageTrack,
  type LanguageTrack,
  type ReleasedText,
} from '../../show/picture/language-track';
import { listEditsTo } from '../../show/take-back/place-edits';
import { isCovered } from '../../show/timing/covers';
import type { Feeds } from '../../sources/source';
import { withCues } from './cues';
import { createLiveRecorder } from './live';
import { type AiredLine, findLastTime, type RecordStep, withoutOldest } from './record';

const KEPT_CLEARS = 20;
/** No delay is this long, so a change that is further off needs no timer. */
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
  /** The lines that a server has stored. */
  kept?: AiredLine[];
  /** Adds what has aired since those were stored. */
  catchUp?(lines: AiredLine[], step: RecordStep): AiredLine[];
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

/** The last place of the text that counts as old. The line in progress never does. */
function findOldEnd(text: Text): number {
  const lines = listKnownLines(text);
  return findLastPlace(lastOf(text.lines)?.open ? lines.slice(0, -1) : lines);
}

/** The clears that the lines have aired under, oldest first. */
const listClears = (lines: AiredLine[]) => [...new Set(['', ...lines.map(({ clear }) => clear)])];

export function followAiredRecord(options: Options): Observable<AiredRecord> {
  const { source, page, lang, kept = [] } = options;
  const idPrefix = createUniqueName();
  let lineCount = 0;
  let clears = listClears(kept);

  const record = createValue<AiredRecord>({ lines: kept, clear: '', settings: null }, (set) => {
    let track: LanguageTrack | undefined;
    let isFoundOld = options.isFoundOld ?? true;
    let recorder: { tracker: string; update: ReturnType<typeof createLiveRecorder> } | undefined;
    const getCorrector = createCorrectorCache();
    let lastCorrector: Corrector | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function followFeed({ show }: Settings): LanguageTrack {
      const feed = source.feed(page, lang, show.source);
      if (track?.feed === feed) return track;
      // When the page is given another text, what that holds has not aired.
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

    /** Returns the newest clear. A known id, as in an old copy of the settings that is posted back, clears nothing. */
    function noteClears(...ids: (string | undefined)[]): string {
      for (const id of ids)
        if (id !== undefined && !clears.includes(id)) clears = [...clears, id].slice(-KEPT_CLEARS);
      return lastOf(clears) ?? '';
    }

    function withLiveLines(lines: AiredLine[], released: ReleasedText, step: RecordStep): AiredLine[] {
      const { tracker, written } = released;
      if (!tracker || !written) return lines;
      if (recorder?.tracker !== tracker)
        recorder = {
          tracker,
          update: createLiveRecorder(tracker, lang, isFoundOld ? findOldEnd(written) : 0),
        };
      return recorder.update(lines, released, step);
    }

    /** The record has no silence and no pace: of the look, only `drafts` applies. */
    function advanceTrack(settings: Settings, corrector: Corrector): ReleasedText {
      const { show, extras } = settings;
      const { feed, advance } = followFeed(settings);
      const edits = listEditsTo(show.edits, (each) => source.feed(page, each, show.source) === feed);
      return advance({ ...settings, extras: { drafts: extras.drafts } }, edits, corrector);
    }

    function update() {
      const settings = options.settings.get();
      const previous = record.get();
      if (!settings) return;
      const { masked, cleared } = settings.show;
      const corrector = getCorrector(settings.show);
      const hasNewCorrector = corrector !== lastCorrector;
      lastCorrector = corrector;

      const released = advanceTrack(settings, corrector);
      clearTimeout(timer);
      if (released.stableForMs < LONGEST_WAIT_MS)
        timer = setTimeout(update, Math.max(1, Math.ceil(released.stableForMs)));

      const step = {
        now: Math.max(Date.now(), findLastTime(previous.lines)),
        // A server places a clear in the text a moment before the settings have it.
        clear: noteClears(released.written?.clear?.id, cleared?.id),
        isCovered: isCovered(settings, 'record', lang),
        corrector,
        newId: () => `${idPrefix}:${lineCount++}`,
      };
      let lines = hasNewCorrector && masked ? withMasks(previous.lines, masked) : previous.lines;
      if (!previous.settings) lines = options.catchUp?.(lines, step) ?? lines;
      lines = withLiveLines(lines, released, step);
      lines = withoutOldest(withCues(lines, settings, lang, step));
      if (
        !sameItems(lines, previous.lines) ||
        settings !== previous.settings ||
        step.clear !== previous.clear
      )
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
