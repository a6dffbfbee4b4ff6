import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PlacedEdit } from '../../../shared/lines/edit';
import { saidWhole } from '../../../shared/lines/line';
import { createQueue } from '../../base/queue';
import { diskRefusal, systemCause } from '../../base/system-error';
import type { Data } from '../../storage/data';
import type { TextFolder } from '../../texts/folder';
import type { PageLanguage } from '../../texts/languages';
import type { StepListener } from '../../texts/listener';
import type { Pair, PairStep } from '../../texts/pair';
import { findFile } from '../../texts/paths';
import { type Known, readBacklog } from './backlog';
import { editEntry, placesOf, renameEntry, type Spoken, spokenOf } from './entries';
import { createJournal, type Entry } from './journal';

export type Recorder = Awaited<ReturnType<typeof openRecorder>>;
type About = Parameters<StepListener['onStep']>[1];

/** Lines that a full disk refused are kept for the next write, up to this many. */
const MAX_UNWRITTEN = 10_000;
const KNOWN_ROWS = 4;
/** So many lines can be removed or corrected from the dock. */
const LISTED_ROWS = 30;

const forEach = (readers: PageLanguage[], spoken: Spoken[]): Entry[] =>
  readers.flatMap(({ page, lang }) => spoken.map((each) => ({ page, lang, ...each })));

/** The id and places of the history's lines, by where each starts in the file. */
const mapHistory = ({ tracker, trackerName }: PairStep) =>
  new Map(
    tracker.history?.map((line) => [line.at, { id: `${trackerName}:${line.id}`, places: placesOf(line) }]),
  );

const isRow = ({ text, at }: Entry) => at !== undefined && text !== '';

/** A draft that is still open counts as said. */
function openDrafts(pair?: Pair): Spoken[] {
  if (!pair) return [];
  const { name, tracker, time, savedAt, lines, session } = pair.state();
  const context = { trackerName: name, time: tracker.time, calendarOffset: savedAt - time, session };
  return spokenOf(lines.filter(({ open }) => open).map(saidWhole), context);
}

/** Notes what the trackers say, in the journal of the present session. */
export async function openRecorder(folder: string, data: Data) {
  const journal = createJournal(folder, data.notify);
  const enqueue = createQueue();
  const ids = await journal.ids();
  let session = ids.at(-1);
  let unwritten: Entry[] = [];
  if (session !== undefined) await journal.zeroOf(session);

  const notifyFailure = (error: unknown) =>
    data.notify(`La transcription n’est pas enregistrée : ${systemCause(error)}.`);

  async function begin(zero: number | null): Promise<number> {
    const id = Math.max(Date.now(), (session ?? 0) + 1);
    await journal.create(id, zero);
    session = id;
    ids.push(id);
    return id;
  }

  async function write(entries: Entry[]) {
    unwritten = [...unwritten.slice(-MAX_UNWRITTEN), ...entries];
    if (unwritten.length === 0) return;
    try {
      await journal.append(session ?? (await begin(null)), unwritten);
      unwritten = [];
    } catch (error) {
      notifyFailure(error);
    }
  }

  const lastEntries = async (reader: PageLanguage, enough: (entries: Entry[]) => boolean) =>
    session === undefined ? [] : journal.lastEntries(session, reader, enough);

  const scans = new Map<number, { size: number; known: Map<string, PageLanguage> }>();
  const enqueueScan = createQueue();

  /** Each byte of a journal is only looked at once. */
  const recordedIn = (id: number) =>
    enqueueScan(async () => {
      const { size: from, known } = scans.get(id) ?? { size: 0, known: new Map<string, PageLanguage>() };
      const size = await enqueue(() => journal.sizeOf(id));
      if (size > from) await journal.noteLanguages(id, known, from, size);
      scans.set(id, { size, known });
      return [...known.values()];
    });

  /** The history's last rows as the journal has them; `null` if it has nothing of this language. */
  async function knownFromJournal(reader: PageLanguage): Promise<Known | null> {
    const entries = await lastEntries(reader, (last) => last.filter(({ text }) => text).length >= KNOWN_ROWS);
    const rows = entries.filter(isRow).map(({ text, at = 0 }) => ({ text, at }));
    return entries.length > 0 ? { rows: rows.slice(-KNOWN_ROWS) } : null;
  }

  /** Records the history's rows past those `known`. `false` if the file has gone since. */
  async function catchUp(step: PairStep, { folder, names }: About, readers: PageLanguage[], known: Known) {
    const path = await findFile(folder, names.history);
    if (!path) return false;
    const tracked = mapHistory(step);
    const times = { time: Math.round(step.tracker.time + step.calendarOffset), step: step.tracker.time };
    for await (const parts of readBacklog(path, known, step.historySize)) {
      const spoken = parts.map(({ text, at, continues }) =>
        continues ? { text, continues, ...times } : { text, at, ...tracked.get(at), ...times },
      );
      await write(forEach(readers, spoken));
    }
    return true;
  }

  /** A tracker with no memory has found a history, part of which the journal may have under other names. */
  async function recordFound(step: PairStep, about: About, reader: PageLanguage) {
    const known = (await knownFromJournal(reader)) ?? (about.unseen ? { rows: [] } : null);
    const tracked = mapHistory(step);
    const entries = await lastEntries(reader, ({ length }) => length >= LISTED_ROWS);
    const renames = entries.slice(-LISTED_ROWS).flatMap((entry) => {
      const line = step.tracker.history?.find(({ at, text }) => at === entry.at && text === entry.text);
      return line ? renameEntry(entry, tracked.get(line.at) ?? {}) : [];
    });
    await write(forEach([reader], renames));
    if (known) await catchUp(step, about, [reader], known);
  }

  /** The journal is written before the tracker is saved, so after a crash it may be a little ahead. */
  async function findAhead({ resumedFrom }: PairStep, reader: PageLanguage): Promise<Entry[]> {
    if (resumedFrom === undefined) return [];
    const isAhead = ({ step }: Entry) => step !== undefined && step > resumedFrom;
    const isBehind = (entry: Entry) => !isAhead(entry) && !entry.edit && !entry.renames;
    return (await lastEntries(reader, (entries) => entries.some(isBehind))).filter(isAhead);
  }

  async function record(step: PairStep, about: About) {
    const { tracker, before } = step;
    const [reader] = about.readers;
    if (!reader) return;
    // Five languages may each have a thousand lines to note.
    await nextTurn();
    const spoken = spokenOf(step.said, { ...step, time: tracker.time });
    const ahead = await findAhead(step, reader);
    for (const entry of ahead) {
      const again = spoken.find(({ text, renames }) => text === entry.text && !renames);
      if (again)
        spoken.splice(spoken.indexOf(again), 1, ...(entry.replaces ? [] : [renameEntry(entry, again)]));
    }

    if (before.history === null && tracker.history?.length) {
      for (const each of about.readers) await recordFound(step, about, each);
    } else if (step.overflowed) {
      await write(
        forEach(
          about.readers,
          spoken.filter(({ replaces, renames }) => replaces || renames),
        ),
      );
      const known = ahead.length > 0 ? await knownFromJournal(reader) : null;
      const rows = before.history?.slice(-KNOWN_ROWS) ?? [];
      if (await catchUp(step, about, about.readers, known ?? { rows, size: before.size })) return;
    }
    await write(forEach(about.readers, spoken));
  }

  return {
    onStep: (step: PairStep, about: About) => void enqueue(() => record(step, about)).catch(notifyFailure),
    onEdits(readers: PageLanguage[], trackerName: string, edits: PlacedEdit[]) {
      void enqueue(() =>
        write(
          forEach(
            readers,
            edits.map((edit) => editEntry(trackerName, edit)),
          ),
        ),
      );
    },
    note: (entries: Entry[]) => void enqueue(() => write(entries)),
    flush: () => enqueue(async () => {}),

    async startSession(texts: TextFolder) {
      await texts.findLanguages();
      await texts.refresh();
      const drafts = texts.pairs().flatMap((pair) => forEach(pair.readers(), openDrafts(pair)));
      const begun = enqueue(async () => {
        await write(drafts);
        await begin(Date.now());
      });
      texts.startSession();
      await begun.catch((error) => {
        throw diskRefusal(error);
      });
      await Promise.all([texts.save(), texts.noteFolder()]);
    },

    /** The sessions' ids, oldest first. Each is the time when it began. */
    sessions: () => enqueue(journal.ids),
    /** The same, without asking the disk. With `begins`, there is at least one. */
    listSessions: ({ begins }: { begins: boolean }) =>
      enqueue(async () => (begins && session === undefined ? [await begin(null)] : ids)),
    zeroOf: journal.zeroOf,
    hasAired: journal.hasAired,

    /** What a session has text in. An open draft counts in the present one, which may have no id yet. */
    async languagesOf(texts: TextFolder, id: number | undefined): Promise<PageLanguage[]> {
      const drafts = texts.pairs().flatMap((pair) => (openDrafts(pair).length > 0 ? pair.readers() : []));
      return [...(id === undefined ? [] : await recordedIn(id)), ...(id === session ? drafts : [])];
    },

    /** These sessions' entries for one page and language, as they stand now. Reading them holds nothing up. */
    async read(texts: TextFolder, reader: PageLanguage, sessions: number[]) {
      const { page, lang } = reader;
      const pair = texts.pairFor(page, lang);
      const readers = pair?.readers().filter((each) => each.page === page && each.lang === lang) ?? [];
      const drafts = forEach(readers, openDrafts(pair));
      // That finds the damage which hides a line's language.
      for (const id of sessions) await recordedIn(id);
      return enqueue(async () => {
        for (const id of sessions) await journal.zeroOf(id);
        const sizes = await Promise.all(sessions.map(journal.sizeOf));
        const pending =
          sessions.at(-1) === session
            ? [...unwritten.filter((entry) => entry.page === page && entry.lang === lang), ...drafts]
            : [];
        async function* entries() {
          for (const [index, id] of sessions.entries()) yield* journal.entries(id, reader, sizes[index] ?? 0);
          yield pending;
        }
        return entries();
      });
    },
  };
}
