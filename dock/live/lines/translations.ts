// A removal covers its line's translations. The dock finds them, and names each in an edit of its own.
import { stopAll } from '../../../shared/base/observable';
import type { PageId } from '../../../shared/base/pages';
import { NO_COVERS } from '../../../shared/lines/gaps';
import { endsItsLines, START, type Text } from '../../../shared/lines/text';
import type { Anchor, LineEdit, Settings } from '../../../shared/settings/schema';
import { afterGone } from '../../../shared/show/drafts/kept';
import { clearedLanguages } from '../../../shared/show/take-back/clear';
import { findLead, findTranslation, TRANSLATION_MS } from '../../../shared/show/take-back/translations';
import type { Feed, Feeds } from '../../../shared/sources/source';
import { type Item, itemsOf } from './items';

/** A draft's translation may only come with its final line, which is awaited this long. */
const LONGEST_WAIT_MS = 25_000;
/** While nothing has been said since, a line's translation is still expected after this long. */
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
  /** How far that had got at the press. */
  lastPlace?: number;
  chosen?: Item;
}

/** The removed line, as its own text now stands. `index` is -1 once that has lost it. */
interface Original {
  item: Item;
  text: Text | null;
  items: Item[];
  index: number;
  /** How many lines came after it, at the press and now. */
  newer: { atPress: number; now: number };
  /** Whether a translation that has not come is expected, and for how much longer. */
  isRecent: boolean;
  waitMs: number;
}

function listItems(text: Text | null, lang: string): Item[] {
  if (!text) return [];
  const progress = { text, edits: [], horizon: Number.POSITIVE_INFINITY, cleared: START, covers: NO_COVERS };
  return itemsOf(afterGone(text.lines, text), progress, lang);
}

/** Gives a function that reads the removed line's text. */
function watchOriginal(item: Item, feed: Feed): () => Original {
  const pressedAt = performance.now();
  const list = () => listItems(feed.get(), item.lang);
  const countNewer = (items: Item[]) => items.filter(({ from }) => from > item.to).length;
  const atPress = countNewer(list());
  const isRecent = item.open || pressedAt - item.changedAt <= (atPress === 0 ? LAST_LINE_MS : TRANSLATION_MS);

  return () => {
    const [items, text] = [list(), feed.get()];
    const index = items.findIndex(({ from, to }) => from <= item.to && to >= item.from);
    const { open, changedAt } = items[index] ?? { ...item, open: false };
    const isDraft = open && text !== null && endsItsLines(text);
    const dueAt = isDraft ? Number.POSITIVE_INFINITY : Math.max(pressedAt, changedAt) + TRANSLATION_MS;
    const waitMs = isRecent ? Math.min(dueAt, pressedAt + LONGEST_WAIT_MS) - performance.now() : 0;
    return { item, text, items, index, newer: { atPress, now: countNewer(items) }, isRecent, waitMs };
  };
}

/** Files that the dock has only just opened do not say when each line came. */
const isTimed = ({ feed, wasFollowed }: Search, { item }: Original) =>
  !item.wasFound && (wasFollowed || feed.get()?.served !== undefined);

function chooseTranslation(search: Search, original: Original): Item | undefined {
  const { text, items, index, newer, isRecent, waitMs } = original;
  const otherText = search.feed.get();
  const others = listItems(otherText, search.lang);
  // With no times to go by, it is the line with as many after it.
  if (!isTimed(search, original))
    return (newer.now > newer.atPress && search.chosen) || others[others.length - 1 - newer.atPress];
  const next = isRecent ? others.find(({ from }) => from > (search.lastPlace ?? from)) : undefined;
  if (index < 0 || !text || !otherText) return search.chosen ?? next;
  return findTranslation(items, index, others, findLead(text, otherText), waitMs <= 0 && !next) ?? next;
}

/** The edits, with the one for this language brought up to date. `original` is `null` once it has been put back. */
function withTranslation(
  edits: LineEdit[],
  removal: string,
  search: Search,
  original: Original | null,
): LineEdit[] {
  const { lang, chosen: before } = search;
  search.lastPlace ??= search.feed.get()?.lastPlace;
  if (original) search.chosen = chooseTranslation(search, original);
  if (search.chosen && search.chosen.key === before?.key) return edits;

  const edit = { id: `${removal}:${lang}`, lang, text: '', original: removal };
  const known = edits.find(({ id }) => id === edit.id);
  const others = edits.filter((each) => each !== known);
  if (search.chosen) return [...others, { ...edit, anchor: search.chosen.name() }];
  const isAwaited = original !== null && original.waitMs > 0 && isTimed(search, original);
  if (isAwaited === (known?.awaited === true)) return edits;
  return isAwaited ? [...others, { ...edit, anchor: NO_ANCHOR, awaited: true }] : others;
}

/** Follows the other languages for as long as a translation of `item` may come. `removal` is its edit's id. */
export function removeTranslations(item: Item, removal: string, options: Options) {
  const { source, page, found = [], settings, save } = options;
  const findFeed = (lang: string) => source.feed(page, lang, settings().show.source);
  const languages = [item.lang, ...clearedLanguages(settings()), ...found];
  const feeds = languages.map(findFeed);
  const searches = languages
    .filter((lang, index) => index > 0 && feeds.indexOf(findFeed(lang)) === index)
    .map((lang): Search => ({ lang, feed: findFeed(lang), wasFollowed: findFeed(lang).get() !== null }));
  const readOriginal = watchOriginal(item, findFeed(item.lang));
  let phase: 'reading' | 'waiting' | 'done' = 'reading';
  let timer: ReturnType<typeof setTimeout> | undefined;

  function update() {
    if (phase === 'done') return;
    const edits = settings().show.edits ?? [];
    const original = edits.find(({ id }) => id === removal)?.text === '' ? readOriginal() : null;
    const next = searches.reduce((all, search) => withTranslation(all, removal, search, original), edits);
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
