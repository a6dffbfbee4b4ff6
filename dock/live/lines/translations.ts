// A removal covers its line's translations. The dock finds them, and names each in an edit of its own.
import { sameJson } from '../../../shared/base/json';
import { stopAll } from '../../../shared/base/observable';
import type { PageId } from '../../../shared/base/pages';
import { NO_COVERS } from '../../../shared/lines/gaps';
import { endsItsLines, START, type Text } from '../../../shared/lines/text';
import type { Anchor, LineEdit, Settings } from '../../../shared/settings/schema';
import { afterGone } from '../../../shared/show/drafts/kept';
import { clearedLanguages } from '../../../shared/show/take-back/clear';
import { findTranslation, TRANSLATION_MS } from '../../../shared/show/take-back/translations';
import type { Feed, Feeds } from '../../../shared/sources/source';
import { type Item, itemsOf } from './items';

/** A draft's translation may only come with its final line, which is awaited this long. */
const LONGEST_WAIT_MS = 25_000;
const NO_ANCHOR: Anchor = { last: '', before: [], at: 0 };

interface Options {
  source: Feeds;
  page: PageId;
  /** The languages that have a file, beyond the page's own. */
  found?: string[];
  settings(): Settings;
  save(edits: LineEdit[]): void;
}

interface Language {
  lang: string;
  feed: Feed;
  /** Whether its lines' times are known: they are not in files that the dock has only just opened. */
  isTimed: boolean;
  /** How far its text had got at the press. */
  lastPlace?: number;
  chosen?: Item;
}

function listItems(text: Text | null, lang: string): Item[] {
  if (!text) return [];
  const progress = { text, edits: [], horizon: Number.POSITIVE_INFINITY, cleared: START, covers: NO_COVERS };
  return itemsOf(afterGone(text.lines, text), progress, lang);
}

/** Follows the other languages for as long as a translation of `item` may come. `id` is its removal's. */
export function removeTranslations(
  item: Item,
  id: string,
  { source, page, found = [], settings, save }: Options,
) {
  const findFeed = (lang: string) => source.feed(page, lang, settings().show.source);
  const ownFeed = findFeed(item.lang);
  const pressedAt = performance.now();
  const languages = [...new Set([...clearedLanguages(settings()), ...found])]
    .map((lang): Language => ({ lang, feed: findFeed(lang), isTimed: findFeed(lang).get() !== null }))
    .filter(
      ({ feed }, index, all) => feed !== ownFeed && all.findIndex((each) => each.feed === feed) === index,
    );
  const listOwn = () => listItems(ownFeed.get(), item.lang);
  const isItem = ({ from, to }: Item) => from <= item.to && to >= item.from;
  const newerAtPress = listOwn().filter(({ from }) => from > item.to).length;
  const isRecent = item.open || pressedAt - item.changedAt <= TRANSLATION_MS;
  let isRead = false;

  /** Until when a translation may still come. */
  function findDeadline(line: Item | undefined): number {
    const text = ownFeed.get();
    if (line?.open && text && endsItsLines(text)) return pressedAt + LONGEST_WAIT_MS;
    const { changedAt } = line ?? item;
    if (changedAt + TRANSLATION_MS < pressedAt) return pressedAt;
    return Math.min(pressedAt + LONGEST_WAIT_MS, Math.max(pressedAt, changedAt) + TRANSLATION_MS);
  }

  function choose(language: Language, own: Item[], isOver: boolean): Item | undefined {
    const text = language.feed.get();
    const others = listItems(text, language.lang);
    language.lastPlace ??= text?.lastPlace;
    // With no times to go by, it is the line with as many after it.
    if (item.wasFound || !(language.isTimed || text?.served)) {
      const hasMovedOn = own.filter(({ from }) => from > item.to).length > newerAtPress;
      return (hasMovedOn && language.chosen) || others[others.length - 1 - newerAtPress];
    }
    const index = own.findIndex(isItem);
    const next = isRecent ? others.find(({ from }) => from > (language.lastPlace ?? from)) : undefined;
    if (index < 0) return language.chosen ?? next;
    return findTranslation(own, index, others, isOver && !next) ?? next;
  }

  function update() {
    const edits = settings().show.edits ?? [];
    const own = listOwn();
    const waitMs = findDeadline(own.find(isItem)) - performance.now();
    const isPutBack = edits.find((edit) => edit.id === id)?.text !== '';
    const isOver = isPutBack || (isRead && waitMs <= 0);
    const next = languages.reduce((all, language) => {
      const { lang, chosen: before } = language;
      const ownId = `${id}:${lang}`;
      const known = all.find((edit) => edit.id === ownId);
      const chosen = isPutBack ? before : choose(language, own, waitMs <= 0);
      language.chosen = chosen;
      if (chosen && chosen.key === before?.key) return all;
      const others = all.filter((edit) => edit !== known);
      const edit = { id: ownId, lang, text: '', original: id };
      if (chosen) return [...others, { ...edit, anchor: chosen.name() }];
      if (!isOver && waitMs > 0)
        return known?.awaited ? all : [...others, { ...edit, anchor: NO_ANCHOR, awaited: true }];
      return known?.awaited ? others : all;
    }, edits);
    if (!sameJson(next, edits)) save(next);
    clearTimeout(timer);
    if (isOver) stopAll(stops.splice(0));
    else if (waitMs > 0) timer = setTimeout(update, Math.ceil(waitMs));
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  const onChange = () => stops.length > 0 && update();
  const stops = [ownFeed, ...languages.map(({ feed }) => feed)].map((feed) =>
    feed.subscribe(() => queueMicrotask(onChange)),
  );
  update();
  void Promise.all(languages.map(({ feed }) => feed.refresh())).then(() => {
    isRead = true;
    onChange();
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
