// The list of a page's latest lines, in all its listed languages.
import { createValue, type Observable, observe } from '../../../shared/base/observable';
import { type KeptLine, withKeptLines, withOlderLines } from '../../../shared/show/drafts/kept';
import type { FollowedLanguage } from '../../../shared/show/picture/picture';
import { buildItems, type Item, MAX_LISTED } from './items';

/**
 * Gives a function that merges the languages' lists by time. An item keeps the time that it first had: a
 * server's clock is read anew from each message, and a late one would make two items swap.
 */
export function createMerger() {
  let times = new Map<string, number>();
  return (lists: Item[][]): Item[] => {
    const previousTimes = times;
    times = new Map();
    for (const list of lists) {
      let time = Number.NEGATIVE_INFINITY;
      for (const { key, beganAt } of list) {
        time = Math.max(time, previousTimes.get(key) ?? beganAt);
        times.set(key, time);
      }
    }
    const findTime = ({ key }: Item) => times.get(key) ?? 0;
    return lists
      .flat()
      .sort((a, b) => findTime(a) - findTime(b))
      .slice(-MAX_LISTED);
  };
}

/** The latest lines of a page, oldest first. Those that have left their file may still be held by the delay. */
export function createLineList(listed: Observable<FollowedLanguage[]>): Observable<Item[]> {
  return createValue<Item[]>([], (set) => {
    let kept = new Map<string, KeptLine[]>();
    const merge = createMerger();
    return observe(listed, (languages) => {
      const previouslyKept = kept;
      kept = new Map();
      const lists = languages.map(({ lang, progress }) => {
        if (!progress) return [];
        const { text } = progress;
        const lines = withKeptLines(
          previouslyKept.get(text.tracker) ?? [],
          text.lines,
          text,
          performance.now(),
        );
        kept.set(text.tracker, lines);
        return buildItems(withOlderLines(lines, text), progress, lang);
      });
      set(merge(lists));
    });
  });
}

const MAX_WHILE_FROZEN = 300;

/** While the list is frozen, nothing leaves it and nothing comes in between: new lines go at its end. */
export function mergeWhileFrozen(shown: Item[], latest: Item[]): Item[] {
  const byKey = new Map(latest.map((item) => [item.key, item]));
  const known = new Set(shown.map(({ key }) => key));
  const added = latest.filter(({ key }) => !known.has(key));
  return [...shown.map((item) => byKey.get(item.key) ?? item), ...added].slice(0, MAX_WHILE_FROZEN);
}

/** Whether the preview draws some of an item. `shown` is the item's text after the edits and the glossary. */
export function isDrawn(item: Item, shown: string, drawn: Record<string, string>): boolean {
  const text = drawn[`${item.lang}:${item.lineId}`];
  if (!text || item.offList || item.cleared || item.isDelayed || item.edit?.text === '') return false;
  // Of a line in several parts, the first ones may have scrolled away.
  return item.isWhole || text.includes(shown.slice(-20)) || text.includes(shown.slice(0, 20));
}
