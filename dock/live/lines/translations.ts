// Removing a line also removes its translations. The dock finds them, and writes an edit for each.
// "The press" is the moment when the operator removed the line.
import { stopAll } from '../../../shared/base/observable';
import type { PageId } from '../../../shared/base/pages';
import { NO_COVERS } from '../../../shared/lines/gaps';
import { endsItsLines, START, type Text } from '../../../shared/lines/text';
import type { Anchor, LineEdit, Settings } from '../../../shared/settings/schema';
import { withOlderLines } from '../../../shared/show/drafts/kept';
import { listClearedLanguages } from '../../../shared/show/take-back/make-clear';
import { findLead, findTranslation, TRANSLATION_MS } from '../../../shared/show/take-back/translations';
import type { Feed, Feeds } from '../../../shared/sources/source';
import { buildItems, type Item } from './items';

/** A draft's translation may only come with its final line, which is awaited this long. */
const LONGEST_WAIT_MS = 25_000;
/** The translation of the text's last line is expected for longer than `TRANSLATION_MS`. */
const LAST_LINE_MS = 10_000;
const NO_ANCHOR: Anchor = { last: '', before: [], at: 0 };

interface Options {
  source: Feeds;
  page: PageId;
  /** The languages that have a file, beyond the page's own. */
  found?: string[];
  settings(): Settings;
  save(edits: LineEdit[]): void;
}

/** The search for the translation in one language. */
interface Search {
  lang: string;
  feed: Feed;
  /** Whether the dock was following its text before the press. */
  wasFollowed: boolean;
  /** The last place of its text at the press, or at the first read after it. */
  lastPlace?: number;
  chosen?: Item;
}

/**
 * The removed line, as its own text now stands. `index` is its rank in `items`, or -1 once the text has lost
 * it.
 */
interface Original {
  item: Item;
  text: Text | null;
  items: Item[];
  index: number;
  /** How many lines came after it, at the press and now. */
  newer: { atPress: number; now: number };
  /** Whether its translation may not have come yet at the press. */
  isRecent: boolean;
  /** How much longer to wait for that translation. */
  waitMs: number;
}

function listItems(text: Text | null, lang: string): Item[] {
  if (!text) return [];
  const progress = { text, edits: [], horizon: Number.POSITIVE_INFINITY, cleared: START, covers: NO_COVERS };
  return buildItems(withOlderLines(text.lines, text), progress, lang);
}

/** Gives a function that reads the removed line's text. */
function watchOriginal(item: Item, feed: Feed): () => Original {
  const pressedAt = performance.now();
  const countNewer = (items: Item[]) => items.filter(({ from }) => from > item.to).length;
  const atPress = countNewer(listItems(feed.get(), item.lang));
  const isRecent = item.open || pressedAt - item.changedAt <= (atPress === 0 ? LAST_LINE_MS : TRANSLATION_MS);

  return () => {
    const text = feed.get();
    const items = listItems(text, item.lang);
    const index = items.findIndex(({ from, to }) => from <= item.to && to >= item.from);
    const { open, changedAt } = items[index] ?? { ...item, open: false };
    const isDraft = open && text !== null && endsItsLines(text);
    const dueAt = isDraft ? Number.POSITIVE_INFINITY : Math.max(pressedAt, changedAt) + TRANSLATION_MS;
    const waitMs = isRecent ? Math.min(dueAt, pressedAt + LONGEST_WAIT_MS) - performance.now() : 0;
    return { item, text, items, index, newer: { atPress, now: countNewer(items) }, isRecent, waitMs };
  };
}

/** Whether the times of both texts are known. Files that the dock has only just opened do not give them. */
const hasTimes = ({ feed, wasFollowed }: Search, { item }: Original) =>
  !item.wasFound && (wasFollowed || feed.get()?.served !== undefined);

function chooseTranslation(search: Search, original: Original): Item | undefined {
  const { text, items, index, newer, isRecent, waitMs } = original;
  const otherText = search.feed.get();
  const others = listItems(otherText, search.lang);
  if (!hasTimes(search, original)) {
    // With no times to go by, the translation is the line with as many lines after it. The choice stands
    // once new lines have come.
    if (search.chosen && newer.now > newer.atPress) return search.chosen;
    return others[others.length - 1 - newer.atPress];
  }
  const firstSincePress = isRecent ? others.find(({ from }) => from > (search.lastPlace ?? from)) : undefined;
  if (index < 0 || !text || !otherText) return search.chosen ?? firstSincePress;
  const isWaitOver = waitMs <= 0 && !firstSincePress;
  return findTranslation(items, index, others, findLead(text, otherText), isWaitOver) ?? firstSincePress;
}

/** Advances a search, and gives the edits with its own brought up to date. `original` is `null` once put back. */
function advanceSearch(
  edits: LineEdit[],
  removalId: string,
  search: Search,
  original: Original | null,
): LineEdit[] {
  const { lang, chosen: previous } = search;
  search.lastPlace ??= search.feed.get()?.lastPlace;
  if (original) search.chosen = chooseTranslation(search, original);
  if (search.chosen && search.chosen.key === previous?.key) return edits;

  const edit = { id: `${removalId}:${lang}`, lang, text: '', original: removalId };
  const existing = edits.find(({ id }) => id === edit.id);
  const others = edits.filter((each) => each !== existing);
  if (search.chosen) return [...others, { ...edit, anchor: search.chosen.name() }];
  const isAwaited = original !== null && original.waitMs > 0 && hasTimes(search, original);
  if (isAwaited === (existing?.awaited === true)) return edits;
  return isAwaited ? [...others, { ...edit, anchor: NO_ANCHOR, awaited: true }] : others;
}

/**
 * Follows the other languages for as long as a translation of `item` may come. `removalId` is the id of its
 * edit.
 */
export function removeTranslations(item: Item, removalId: string, options: Options) {
  const { source, page, found = [], settings, save } = options;
  const findFeed = (lang: string) => source.feed(page, lang, settings().show.source);
  const languages = [item.lang, ...listClearedLanguages(settings()), ...found];
  const feeds = languages.map(findFeed);
  // Several languages may read the same feed. It is searched once, and never the original's.
  const searches = languages
    .filter((lang, index) => index > 0 && feeds.indexOf(findFeed(lang)) === index)
    .map((lang): Search => ({ lang, feed: findFeed(lang), wasFollowed: findFeed(lang).get() !== null }));
  const readOriginal = watchOriginal(item, findFeed(item.lang));
  /** The searches cannot end before every feed has been read once, unless the line is put back. */
  let phase: 'reading' | 'waiting' | 'done' = 'reading';
  let timer: ReturnType<typeof setTimeout> | undefined;

  function update() {
    if (phase === 'done') return;
    const edits = settings().show.edits ?? [];
    const original = edits.find(({ id }) => id === removalId)?.text === '' ? readOriginal() : null;
    const next = searches.reduce((all, search) => advanceSearch(all, removalId, search, original), edits);
    if (next !== edits) save(next);
    clearTimeout(timer);
    if (original && original.waitMs > 0) timer = setTimeout(update, Math.ceil(original.waitMs));
    else if (!original || phase === 'waiting') {
      phase = 'done';
      stopAll(stops);
    }
  }

  const stops = [...new Set(feeds)].map((feed) => feed.subscribe(() => queueMicrotask(update)));
  update();
  void Promise.all(searches.map(({ feed }) => feed.refresh())).then(() => {
    if (phase === 'reading') phase = 'waiting';
    update();
  });
}

/** The list's items, each followed by its removed translations in the languages that the list does not have. */
export function withTranslations(items: Item[], edits: LineEdit[], listed: string[]): Item[] {
  const offList = edits.filter(
    ({ original, awaited, lang }) => original && !awaited && !listed.includes(lang),
  );
  return items.flatMap((item) => {
    const own = item.edit?.text === '' ? offList.filter(({ original }) => original === item.edit?.id) : [];
    const translations = own.map(({ id, lang, text, anchor }): Item => {
      const edit = item.edit && text !== null ? { ...item.edit, id, text } : undefined;
      return {
        ...item,
        key: id,
        lang,
        text: anchor.last,
        edit,
        offList: id,
        open: false,
        name: () => anchor,
      };
    });
    return [item, ...translations];
  });
}
