// Runs one aired record, and writes down each line that changes.
import { observe } from '../../../shared/base/observable';
import { withPlayed } from '../../../shared/outputs/aired/cues';
import { followAired } from '../../../shared/outputs/aired/follow';
import type { AiredLine } from '../../../shared/outputs/aired/record';
import type { Settings } from '../../../shared/settings/schema';
import type { ServerFeeds } from '../../texts/feeds';
import type { PageLanguage } from '../../texts/languages';

/** A draft changes several times a second, and is only written this often. After a crash, its file has the rest. */
const DRAFT_MS = 2000;

interface Options {
  reader: PageLanguage;
  feeds: ServerFeeds;
  /** The page's settings as they are stored. */
  stored(): Settings;
  kept: AiredLine[];
  isFoundOld: boolean;
  write(lines: AiredLine[]): void;
}

export type Keeper = ReturnType<typeof keepAired>;

export function keepAired({ reader, feeds, stored, kept, isFoundOld, write }: Options) {
  const { page, lang } = reader;
  const isSameText = (other: string) => feeds.feed(page, other) === feeds.feed(page, lang);
  const record = followAired({
    ...reader,
    settings: feeds.settings(page),
    source: { feed: (_page, each) => feeds.recordedFeed(page, isSameText(each) ? lang : each) },
    kept,
    isFoundOld,
    catchUp: (lines, step) => withPlayed(lines, stored(), feeds.script(page).get(), lang, step),
  });
  const written = new WeakSet(kept);
  let settings: Settings | null = null;
  let timer: NodeJS.Timeout | undefined;

  function save(withDrafts = true) {
    const changed = record.get().lines.filter((line) => !written.has(line));
    const due = changed.filter(({ open }) => withDrafts || !open);
    for (const line of due) written.add(line);
    if (due.length > 0) write(due);
    if (due.length < changed.length) timer ??= setTimeout(save, DRAFT_MS);
    if (!withDrafts) return;
    clearTimeout(timer);
    timer = undefined;
  }

  const stopFollowing = observe(record, (next) => {
    // A hide or a clear may have ended a draft.
    save(next.settings !== settings);
    settings = next.settings;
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
