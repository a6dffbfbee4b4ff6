// Notices when a page waits for one language while the speech tool writes another.
import { sameJson } from '../../../shared/base/json';
import { createValue, type Observable, observe, stopAll } from '../../../shared/base/observable';
import {
  findLastChange,
  findLocalChangeTime,
  listKnownLines,
  START,
  type Text,
} from '../../../shared/lines/text';

/** A translation follows its original within this time, so the page's language may be that far behind. */
const TRANSLATION_DELAY_MS = 3000;

export interface OtherLanguage {
  lang: string;
  /** Whether it has been written since the page's own language last was. If not, it merely has text. */
  isArriving: boolean;
}

/** When a text was last written, as `performance.now()`. `-Infinity` if it has not changed since it was first read. */
export function findWrittenAt(text: Text | null | undefined): number {
  const isDated = text && findLastChange(listKnownLines(text)) > (text.foundAt ?? START.time);
  return isDated ? findLocalChangeTime(text) : Number.NEGATIVE_INFINITY;
}

/** Gives the language of `others` that was written last. Their files are only read while this has subscribers. */
export function watchOtherLanguages(
  own: Observable<Text | null>,
  others: [string, Observable<Text | null>][],
) {
  const otherLanguage = createValue<OtherLanguage | null>(null, (set) => {
    /** When the page's language was first seen to be behind, and when it had then last been written. */
    let lag: { since: number; ownAt: number } | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function update() {
      const ownAt = findWrittenAt(own.get());
      const [latest] = others
        .filter(([, feed]) => feed !== own && feed.get()?.lines.length)
        .map(([lang, feed]) => ({ lang, at: findWrittenAt(feed.get()) }))
        // Subtracting would give NaN for two times that are both `-Infinity`.
        .sort((a, b) => Number(b.at > a.at) - Number(a.at > b.at));
      if (!latest || latest.at <= ownAt) lag = undefined;
      else if (lag?.ownAt !== ownAt) lag = { since: latest.at, ownAt };
      const waitMs = lag ? lag.since + TRANSLATION_DELAY_MS - performance.now() : Number.POSITIVE_INFINITY;
      clearTimeout(timer);
      if (lag && waitMs > 0) timer = setTimeout(update, waitMs + 1);
      const next = latest ? { lang: latest.lang, isArriving: waitMs <= 0 } : null;
      if (!sameJson(next, otherLanguage.get())) set(next);
    }

    const stops = [...others.map(([, feed]) => feed.subscribe(update)), observe(own, update)];
    return () => {
      stopAll(stops);
      clearTimeout(timer);
    };
  });
  return otherLanguage;
}
