// What an aired record holds that a caption service has not had. Nothing is queued: a line that is removed,
// cleared or masked while the service is away is read as it stands when that comes back.
import type { Observable } from '../../../shared/base/observable';
import { wordsAfter, wordsBetween, wordsOf } from '../../../shared/lines/words';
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

export interface Caption {
  /** Its line's. */
  id: string;
  text: string;
  endsLine: boolean;
}

type Line = Pick<AiredLine, 'id' | 'text' | 'open' | 'time' | 'times'>;

export function createUnsent(record: Observable<AiredRecord | undefined>) {
  /** For each line, the words that have gone, or `true` once all have. */
  let sent = new Map<string, string | true>();
  let drafts = new Map<string, { text: string; since: number }>();
  let message: Line | undefined;
  let count = 0;
  for (const { id, open } of record.get()?.lines ?? []) if (!open) sent.set(id, true);

  /** The lines that the audience can read now, and that are not too late. */
  function listLines(): Line[] {
    const { lines = [], clear = '', settings } = record.get() ?? {};
    const rows = settings && !settings.hideSubtitles ? listMessageLines(settings) : [];
    const text = rows.map((row) => row.text).join('\n');
    if (text !== (message?.text ?? ''))
      message = text ? { id: `message:${count++}`, text, time: Date.now() } : undefined;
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
    const rest = wordsAfter(gone, stripItalics(text)).trim();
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
      const kept = new Set([message?.id, ...(record.get()?.lines ?? []).map((line) => line.id)]);
      sent = new Map([...sent].filter(([each]) => kept.has(each)));
      sent.set(id, endsLine || `${sent.get(id) ?? ''} ${text}`);
    },
  };
}
