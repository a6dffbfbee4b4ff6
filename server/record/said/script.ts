// Records a script's cues in the journal, as they are shown.
import { type Observable, observe } from '../../../shared/base/observable';
import type { PageId } from '../../../shared/base/pages';
import type { Settings } from '../../../shared/settings/schema';
import type { Script } from '../../../shared/settings/script';
import { listColumnCues } from '../../../shared/show/script/cues';
import { isPlaying, listPlayedCues } from '../../../shared/show/script/play';
import type { Data } from '../../storage/data';
import type { Entry } from './journal';

/** A `begin` entry for each language whose live text the script covers, and a `text` entry for each of its cues. */
type EntriesOnAir = Map<string, Entry>;

function listOnAir({ show: { cue }, currentLang }: Settings, page: PageId, time: number): EntriesOnAir {
  const entries: EntriesOnAir = new Map();
  if (!cue || (cue.shown.length === 0 && !isPlaying(cue))) return entries;
  for (const [column, columnLang] of cue.languages.entries()) {
    const lang = columnLang || currentLang;
    entries.set(lang, { page, lang, time, text: '', cue: 'begin' });
    for (const { id, text } of listColumnCues(cue, column))
      entries.set(`${lang} ${id}`, { page, lang, time, id, text, cue: 'text' });
  }
  return entries;
}

function makeEndEntry(entry: Entry, time: number): Entry {
  if (entry.cue === 'begin') return { ...entry, time, cue: 'cease' };
  return { ...entry, replaces: true, end: time };
}

/** The cues that a play has been through by now. Overlays play on while the server is stopped. */
function listPlayedEntries(settings: Settings, script: Script | null, page: PageId): Entry[] {
  const ended = listPlayedCues(settings.show.cue, script, Date.now()).filter(({ to }) => to <= Date.now());
  return ended.flatMap(({ aired, from, to }) => {
    const onAir = listOnAir({ ...settings, show: { cue: aired } }, page, from);
    // A cue that had begun before the server stopped is recorded twice. `merge.ts` keeps one, with this end.
    return [...onAir.values()].flatMap((entry) => (entry.id ? [entry, makeEndEntry(entry, to)] : []));
  });
}

/** A play may have ended while the server was stopped, so a server that starts ends what the script covered. */
const listStartupEnds = ({ show, currentLang }: Settings, page: PageId, time: number): Entry[] =>
  (show.cue?.languages ?? []).map((lang) => ({
    page,
    lang: lang || currentLang,
    time,
    text: '',
    cue: 'cease',
  }));

/** The entries for what has left the air, then for what has come on air or been retyped. */
function listChanges(previous: EntriesOnAir, current: EntriesOnAir, time: number): Entry[] {
  const ends = [...previous].flatMap(([key, entry]) => (current.has(key) ? [] : makeEndEntry(entry, time)));
  const starts = [...current].flatMap(([key, entry]) => {
    const known = previous.get(key);
    if (!known) return entry;
    return known.text === entry.text ? [] : { ...entry, replaces: true };
  });
  return [...ends, ...starts];
}

export function recordScript(
  data: Data,
  settings: Observable<Settings>,
  page: PageId,
  write: (entries: Entry[]) => void,
) {
  write(listPlayedEntries(data.onAir(page), data.scripts[page].get(), page));
  let previous: EntriesOnAir | undefined;
  observe(settings, (latest) => {
    const time = Date.now();
    const current = listOnAir(latest, page, time);
    const entries = previous
      ? listChanges(previous, current, time)
      : [...listStartupEnds(latest, page, time), ...current.values()];
    previous = current;
    if (entries.length > 0) write(entries);
  });
}
