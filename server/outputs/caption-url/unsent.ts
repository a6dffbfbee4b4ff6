// What an aired record holds that a caption service has not had. Nothing is queued: a line that is removed,
// cleared or masked while the service is away is read as it stands when that comes back.
import type { Observable } from '../../../shared/base/observable';
import { uniqueName } from '../../../shared/base/unique-name';
import { align, linesUp } from '../../../shared/lines/compare';
import { keysOf, offsetAfter, wordsBetween, wordsOf } from '../../../shared/lines/words';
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
/** More lines than can air before the first of them is too late. */
const KEPT_LINES = 200;

/** A value that is stored with the address. */
export interface Kept<T> {
  get(): T;
  set(value: T): void;
}

export interface Caption {
  /** Its line's. */
  id: string;
  text: string;
  endsLine: boolean;
}

type Line = Pick<AiredLine, 'id' | 'text' | 'open' | 'time' | 'times'>;

/** For each of the last lines, the words that have gone, or `true` once all have. */
export type Sent = [id: string, words: string | true][];

/**
 * What a line adds to the words that have gone: `last year.` from `we sold two hundred hives` to
 * `We sold 200 hives last year.` If it is another text altogether, that is all of it.
 */
function findRest(gone: string | undefined, text: string): string {
  if (!gone) return text;
  const [before, after] = [keysOf(gone), keysOf(text)];
  const pairs = align(before, after);
  if (pairs.length < after.length && !linesUp(before, after, pairs.length)) return text;
  return text.slice(offsetAfter(text, (pairs.at(-1)?.[1] ?? -1) + 1));
}

/** `kept` outlasts a restart. While it holds nothing, the lines that have already aired are passed over. */
export function createUnsent(record: Observable<AiredRecord | undefined>, kept: Kept<Sent | undefined>) {
  const finals = (record.get()?.lines ?? []).filter(({ open }) => !open);
  const sent = new Map<string, string | true>(kept.get() ?? finals.map(({ id }) => [id, true]));
  const keep = () => kept.set([...sent].slice(-KEPT_LINES));
  keep();
  let drafts = new Map<string, { text: string; since: number }>();
  let message: Line | undefined;

  /** The lines that the audience can read now, and that are not too late. */
  function listLines(): Line[] {
    const { lines = [], clear = '', settings } = record.get() ?? {};
    const rows = settings && !settings.hideSubtitles ? listMessageLines(settings) : [];
    const text = rows.map((row) => row.text).join('\n');
    if (text !== (message?.text ?? ''))
      message = text ? { id: uniqueName(), text, time: Date.now() } : undefined;
    if (settings?.hideSubtitles) return [];
    const shown = message ? [message] : lines.filter((line) => isOnPhones(line, clear) && !line.isOld);
    return shown.filter(({ time, times = [] }) => Date.now() - Math.max(time, ...times) < TOO_LATE_MS);
  }

  function noteDrafts(lines: Line[]) {
    const before = drafts;
    drafts = new Map();
    for (const { id, text, open } of lines) {
      const known = before.get(id);
      if (open) drafts.set(id, known?.text === text ? known : { text, since: Date.now() });
    }
  }

  /** What may go of a line now. */
  function findDue({ id, text, open }: Line): string {
    const gone = sent.get(id);
    if (gone === true) return '';
    const rest = findRest(gone, stripItalics(text)).trim();
    if (!open || Date.now() - (drafts.get(id)?.since ?? 0) >= PATIENCE.ms) return rest;
    const { length } = wordsOf(rest);
    return length < PATIENCE.words ? '' : wordsBetween(rest, 0, length - UNSURE_WORDS).trim();
  }

  return {
    next(): Caption | undefined {
      const lines = listLines();
      noteDrafts(lines);
      for (const line of lines) {
        const text = findDue(line);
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
      keep();
    },
  };
}
