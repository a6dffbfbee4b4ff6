// A script's part in the transcript: its cues as they were shown, in the place of the live text.
import { type Observable, observe } from '../../shared/observable';
import type { PageId } from '../../shared/pages';
import { isPlaying } from '../../shared/script/play';
import { cuesIn } from '../../shared/script/shown';
import type { Settings } from '../../shared/settings/schema';
import type { Entry } from './journal';

/** A cue that left sooner was only stepped over. */
const GLIMPSE_MS = 150;

export const isGlimpse = ({ time, end }: Entry) => end !== undefined && end - time < GLIMPSE_MS;

/** What stands on air, by name: each cue in each language, and each language whose live text they replace. */
function standing({ show: { cue }, currentLang }: Settings, page: PageId, time: number): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  if (!cue || (cue.shown.length === 0 && !isPlaying(cue))) return entries;
  for (const [column, own] of cue.languages.entries()) {
    const about = { page, lang: own || currentLang, time };
    entries.set(about.lang, { ...about, text: '', cue: 'begin' });
    for (const { id, text } of cuesIn(cue, column))
      entries.set(`${about.lang} ${id}`, { ...about, id, text: text.replaceAll('\n', ' '), cue: 'text' });
  }
  return entries;
}

function ending(entry: Entry, time: number): Entry {
  if (entry.cue === 'begin') return { ...entry, time, cue: 'cease' };
  return { ...entry, replaces: true, end: time };
}

export function recordScript(
  settings: Observable<Settings>,
  page: PageId,
  write: (entries: Entry[]) => void,
) {
  let before: Map<string, Entry> | undefined;
  observe(settings, (shown) => {
    const time = Date.now();
    const now = standing(shown, page, time);
    // A play may have ended while the server was stopped.
    const unended = (before ? [] : (shown.show.cue?.languages ?? [])).map(
      (lang): Entry => ({ page, lang: lang || shown.currentLang, time, text: '', cue: 'cease' }),
    );
    const ended = [...(before ?? [])].flatMap(([name, entry]) => (now.has(name) ? [] : ending(entry, time)));
    const begun = [...now].flatMap(([name, entry]) => {
      const known = before?.get(name);
      if (!known) return entry;
      return known.text === entry.text ? [] : { ...entry, replaces: true };
    });
    before = now;
    const entries = [...unended, ...ended, ...begun];
    if (entries.length > 0) write(entries);
  });
}

/** Leaves out the live lines that began while a script stood for them. They stay in the journal. */
export async function* withoutReplaced(batches: AsyncIterable<Entry[]>): AsyncGenerator<Entry[]> {
  const spans: { from: number; to: number }[] = [];
  function isKept({ cue, time, replaces, edit }: Entry): boolean {
    const last = spans.at(-1);
    const isOpen = last?.to === Number.POSITIVE_INFINITY;
    if (cue === 'begin' && !isOpen) spans.push({ from: time, to: Number.POSITIVE_INFINITY });
    if (cue === 'cease' && last && isOpen) last.to = time;
    if (cue) return cue === 'text';
    return Boolean(replaces || edit) || time >= (spans.findLast(({ from }) => from <= time)?.to ?? 0);
  }
  for await (const batch of batches) yield batch.filter(isKept);
}

/** Adds an entry in the order of time: a live line is only noted once it is final. A cue is there once. */
export function addEntry(entries: Entry[], entry: Entry) {
  if (!entry.cue)
    entries.splice(entries.findLastIndex(({ cue, time }) => !cue || time <= entry.time) + 1, 0, entry);
  else if (!entries.some(({ id }) => id === entry.id)) entries.push(entry);
}
