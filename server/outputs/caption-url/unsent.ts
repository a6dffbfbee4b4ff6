// What an aired record holds that a caption service has not had. Nothing is queued: a line that is removed,
// cleared or masked while the service is away is read as it stands when the service comes back.
import type { Observable } from '../../../shared/base/observable';
import { createUniqueName } from '../../../shared/base/unique-name';
import { align, linesUp } from '../../../shared/lines/compare';
import { findOffsetAfter, listWordKeys, sliceWords, splitWords } from '../../../shared/lines/words';
import type { AiredRecord } from '../../../shared/outputs/aired/follow';
import { type AiredLine, isOnPhones } from '../../../shared/outputs/aired/record';
import { listMessageLines } from '../../../shared/show/picture/selection';
import { stripItalics } from '../../../shared/text/language/italics';

/** A caption this far behind the picture would only mislead. */
const TOO_LATE_MS = 20_000;
/** A caption cannot be taken back, so a draft waits for its final, unless it stands still or grows this long. */
const PATIENCE = { ms: 4000, words: 24 };
/** A long draft's last words may still change. */
const UNSURE_WORDS = 4;
/** This many lines are remembered as sent: more than can air before the first of them is too late. */
const KEPT_LINES = 200;

/** A value that is stored with the address. */
export interface StoredValue<T> {
  get(): T;
  set(value: T): void;
}

export interface Caption {
  /** The id of its line. */
  id: string;
  text: string;
  endsLine: boolean;
}

type Line = Pick<AiredLine, 'id' | 'text' | 'open' | 'time' | 'times'>;

/** For each of the last lines, the words that have been sent, or `true` once all have. */
export type Sent = [id: string, words: string | true][];

/**
 * What a line adds to the words that have been sent: `last year.` from `we sold two hundred hives` to
 * `We sold 200 hives last year.` If it is another text altogether, that is all of it.
 */
function findRest(sentWords: string | undefined, text: string): string {
  if (!sentWords) return text;
  const sentKeys = listWordKeys(sentWords);
  const keys = listWordKeys(text);
  const pairs = align(sentKeys, keys);
  const isAnotherText = pairs.length < keys.length && !linesUp(sentKeys, keys, pairs.length);
  if (isAnotherText) return text;
  const lastSentWord = pairs.at(-1)?.[1] ?? -1;
  return text.slice(findOffsetAfter(text, lastSentWord + 1));
}

/** `storedSent` outlasts a restart. While it holds nothing, the lines that have already aired are passed over. */
export function createUnsent(
  record: Observable<AiredRecord | undefined>,
  storedSent: StoredValue<Sent | undefined>,
) {
  const finals = (record.get()?.lines ?? []).filter(({ open }) => !open);
  const sent = new Map<string, string | true>(storedSent.get() ?? finals.map(({ id }) => [id, true]));
  const saveSent = () => storedSent.set([...sent].slice(-KEPT_LINES));
  saveSent();
  /** Each draft's text, and since when it has stood still. */
  let drafts = new Map<string, { text: string; since: number }>();
  let message: Line | undefined;

  /** The operator's message is sent as a line, which gets a new id whenever its text changes. */
  function noteMessage(settings: AiredRecord['settings'] | undefined) {
    const rows = settings && !settings.hideSubtitles ? listMessageLines(settings) : [];
    const text = rows.map((row) => row.text).join('\n');
    if (!text) message = undefined;
    else if (text !== message?.text) message = { id: createUniqueName(), text, time: Date.now() };
  }

  /** The lines that the audience can read now, and that are not too late. */
  function listLines(): Line[] {
    const { lines = [], clear = '', settings } = record.get() ?? {};
    noteMessage(settings);
    if (settings?.hideSubtitles) return [];
    const shown = message ? [message] : lines.filter((line) => isOnPhones(line, clear) && !line.isOld);
    return shown.filter(({ time, times = [] }) => Date.now() - Math.max(time, ...times) < TOO_LATE_MS);
  }

  function noteDrafts(lines: Line[]) {
    const previous = drafts;
    drafts = new Map();
    for (const { id, text, open } of lines) {
      const known = previous.get(id);
      if (open) drafts.set(id, known?.text === text ? known : { text, since: Date.now() });
    }
  }

  /** The words of a line that may be sent now. */
  function findDueText({ id, text, open }: Line): string {
    const sentWords = sent.get(id);
    if (sentWords === true) return '';
    const rest = findRest(sentWords, stripItalics(text)).trim();
    const stillMs = Date.now() - (drafts.get(id)?.since ?? 0);
    if (!open || stillMs >= PATIENCE.ms) return rest;
    const { length } = splitWords(rest);
    return length < PATIENCE.words ? '' : sliceWords(rest, 0, length - UNSURE_WORDS).trim();
  }

  return {
    findNext(): Caption | undefined {
      const lines = listLines();
      noteDrafts(lines);
      for (const line of lines) {
        const text = findDueText(line);
        if (text) return { id: line.id, text, endsLine: !line.open };
      }
      return undefined;
    },

    /** Whether a caption that failed should be tried again. */
    isStillDue: ({ id, text }: Caption) =>
      listLines().some((line) => line.id === id && stripItalics(line.text).includes(text)),

    markSent({ id, text, endsLine }: Caption) {
      sent.set(id, endsLine || `${sent.get(id) ?? ''} ${text}`);
      for (const old of [...sent.keys()].slice(0, -KEPT_LINES)) sent.delete(old);
      saveSent();
    },
  };
}
