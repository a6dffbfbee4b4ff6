// Runs one aired record, and writes down each line that changes.
import { observe } from '../../../shared/base/observable';
import { withPlayedCues } from '../../../shared/outputs/aired/cues';
import { followAiredRecord } from '../../../shared/outputs/aired/follow';
import type { AiredLine } from '../../../shared/outputs/aired/record';
import type { Settings } from '../../../shared/settings/schema';
import type { ServerFeeds } from '../../texts/feeds';
import type { PageLanguage } from '../../texts/languages';

/** A draft changes several times a second, and is only written this often. After a crash, the text file has the rest. */
const DRAFT_MS = 2000;

interface Options {
  pageLang: PageLanguage;
  feeds: ServerFeeds;
  /** The page's settings as they are stored. */
  getStoredSettings(): Settings;
  /** The lines that the record held as the server stopped. */
  kept: AiredLine[];
  /** Whether what the text holds at first was there before this record. */
  isFoundOld: boolean;
  write(lines: AiredLine[]): void;
}

export type Keeper = ReturnType<typeof startKeeper>;

export function startKeeper({ pageLang, feeds, getStoredSettings, kept, isFoundOld, write }: Options) {
  const { page, lang } = pageLang;
  const isSameText = (other: string) => feeds.feed(page, other) === feeds.feed(page, lang);
  const record = followAiredRecord({
    ...pageLang,
    settings: feeds.settings(page),
    source: { feed: (_page, asked) => feeds.recordedFeed(page, isSameText(asked) ? lang : asked) },
    kept,
    isFoundOld,
    catchUp: (lines, step) =>
      withPlayedCues(lines, getStoredSettings(), feeds.script(page).get(), lang, step),
  });
  const written = new WeakSet(kept);
  let lastSettings: Settings | null = null;
  let draftTimer: NodeJS.Timeout | undefined;

  const listUnwritten = () => record.get().lines.filter((line) => !written.has(line));

  function writeLines(lines: AiredLine[]) {
    for (const line of lines) written.add(line);
    if (lines.length > 0) write(lines);
  }

  function save() {
    writeLines(listUnwritten());
    clearTimeout(draftTimer);
    draftTimer = undefined;
  }

  function saveFinals() {
    const lines = listUnwritten();
    writeLines(lines.filter(({ open }) => !open));
    if (lines.some(({ open }) => open)) draftTimer ??= setTimeout(save, DRAFT_MS);
  }

  const stopFollowing = observe(record, ({ settings }) => {
    // New settings may hold a hide or a clear that has ended a draft, so drafts do not wait then.
    if (settings === lastSettings) saveFinals();
    else save();
    lastSettings = settings;
  });

  return {
    record,
    save,
    stop() {
      stopFollowing();
      save();
    },
  };
}
