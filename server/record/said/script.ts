// Notes a script's cues in the journal, as they are shown.
import { type Observable, observe } from '../../../shared/base/observable';
import type { PageId } from '../../../shared/base/pages';
import type { Settings } from '../../../shared/settings/schema';
import type { Script } from '../../../shared/settings/script';
import { cuesIn } from '../../../shared/show/script/cues';
import { isPlaying, listPlayed } from '../../../shared/show/script/play';
import type { Data } from '../../storage/data';
import type { Entry } from './journal';

/** What stands on air, by name: each cue in each language, and each language whose live text they replace. */
function standing({ show: { cue }, currentLang }: Settings, page: PageId, time: number): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  if (!cue || (cue.shown.length === 0 && !isPlaying(cue))) return entries;
  for (const [column, own] of cue.languages.entries()) {
    const about = { page, lang: own || currentLang, time };
    entries.set(about.lang, { ...about, text: '', cue: 'begin' });
    for (const { id, text } of cuesIn(cue, column))
      entries.set(`${about.lang} ${id}`, { ...about, id, text, cue: 'text' });
  }
  return entries;
}

function ending(entry: Entry, time: number): Entry {
  if (entry.cue === 'begin') return { ...entry, time, cue: 'cease' };
  return { ...entry, replaces: true, end: time };
}

/** The cues that a play has been through by now. Overlays play on while the server is stopped. */
function played(settings: Settings, script: Script | null, page: PageId): Entry[] {
  const ended = listPlayed(settings.show.cue, script, Date.now()).filter(({ to }) => to <= Date.now());
  return ended.flatMap(({ aired, from, to }) =>
    [...standing({ ...settings, show: { cue: aired } }, page, from).values()].flatMap((entry) =>
      // One that had begun before the server stopped only lacks its end.
      entry.id ? [entry, ending(entry, to)] : [],
    ),
  );
}

export function recordScript(
  data: Data,
  settings: Observable<Settings>,
  page: PageId,
  write: (entries: Entry[]) => void,
) {
  write(played(data.onAir(page), data.scripts[page].get(), page));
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
