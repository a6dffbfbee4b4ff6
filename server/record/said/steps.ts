// Writes a tracker's steps into the journal: each line once, even after a crash or a burst of text.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PageLanguage } from '../../texts/languages';
import type { StepListener } from '../../texts/listener';
import type { PairStep } from '../../texts/pair';
import { findFile } from '../../texts/paths';
import { type KnownHistory, readBacklog } from './backlog';
import { addressEntries, type BareEntry, encodePlaces, makeRenameEntry, makeSaidEntries } from './entries';
import type { Entry } from './journal';

/** The files that a step comes from, and the pages and languages that show them. */
export type StepSource = Parameters<StepListener['onStep']>[1];

/** The journal of the present session. */
interface SessionJournal {
  write(entries: Entry[]): Promise<void>;
  readLastEntries(pageLang: PageLanguage, isEnough: (entries: Entry[]) => boolean): Promise<Entry[]>;
}

/** This many of the last recorded rows are looked for in a history file, to tell where its new rows start. */
const KNOWN_ROWS = 4;
/** The operator can remove or retype this many of the last lines from the dock. */
const EDITABLE_LINES = 30;

/** The id and places of the history's lines, by where each starts in the file. */
const indexHistory = ({ tracker, trackerName }: PairStep) =>
  new Map(
    tracker.history?.map((line) => [
      line.at,
      { id: `${trackerName}:${line.id}`, places: encodePlaces(line) },
    ]),
  );

const isHistoryRow = ({ text, at }: Entry) => at !== undefined && text !== '';

/** A text that the journal already has is not written twice: its entry only gets the new id and places. */
function withoutRecorded(entries: BareEntry[], recorded: Entry[]): BareEntry[] {
  const result = [...entries];
  for (const old of recorded) {
    const repeat = result.find(({ text, renames }) => text === old.text && !renames);
    if (!repeat) continue;
    const renames = old.replaces ? [] : [makeRenameEntry(old, repeat)];
    result.splice(result.indexOf(repeat), 1, ...renames);
  }
  return result;
}

export function createStepRecorder({ write, readLastEntries }: SessionJournal) {
  /** The history's last rows as the journal has them; `null` if it has nothing of this language. */
  async function recallHistory(pageLang: PageLanguage): Promise<KnownHistory | null> {
    const hasEnoughTexts = (entries: Entry[]) => entries.filter(({ text }) => text).length >= KNOWN_ROWS;
    const entries = await readLastEntries(pageLang, hasEnoughTexts);
    const rows = entries.filter(isHistoryRow).map(({ text, at = 0 }) => ({ text, at }));
    return entries.length > 0 ? { rows: rows.slice(-KNOWN_ROWS) } : null;
  }

  /** Records the history's rows that follow the known ones. Resolves to `false` if the file no longer exists. */
  async function recordBacklog(
    step: PairStep,
    { folder, names }: StepSource,
    pageLangs: PageLanguage[],
    known: KnownHistory,
  ) {
    const path = await findFile(folder, names.history);
    if (!path) return false;
    const tracked = indexHistory(step);
    const times = { time: Math.round(step.tracker.time + step.calendarOffset), step: step.tracker.time };
    for await (const parts of readBacklog(path, known, step.historySize)) {
      const entries = parts.map(({ text, at, continues }) =>
        continues ? { text, continues, ...times } : { text, at, ...tracked.get(at), ...times },
      );
      await write(addressEntries(pageLangs, entries));
    }
    return true;
  }

  /** A tracker with no memory has found a history, part of which the journal may have under other ids. */
  async function recordFoundHistory(step: PairStep, source: StepSource, pageLang: PageLanguage) {
    const known = (await recallHistory(pageLang)) ?? (source.isTextMissed ? { rows: [] } : null);
    const tracked = indexHistory(step);
    const entries = await readLastEntries(pageLang, ({ length }) => length >= EDITABLE_LINES);
    const renames = entries.slice(-EDITABLE_LINES).flatMap((entry) => {
      const line = step.tracker.history?.find(({ at, text }) => at === entry.at && text === entry.text);
      return line ? makeRenameEntry(entry, tracked.get(line.at) ?? {}) : [];
    });
    await write(addressEntries([pageLang], renames));
    if (known) await recordBacklog(step, source, [pageLang], known);
  }

  /** The journal is written before the tracker is saved, so after a crash it may be a few entries ahead. */
  async function findEntriesAhead({ resumedFrom }: PairStep, pageLang: PageLanguage): Promise<Entry[]> {
    if (resumedFrom === undefined) return [];
    const isAhead = ({ step }: Entry) => step !== undefined && step > resumedFrom;
    const isOlderText = (entry: Entry) => !isAhead(entry) && !entry.edit && !entry.renames;
    const lastEntries = await readLastEntries(pageLang, (entries) => entries.some(isOlderText));
    return lastEntries.filter(isAhead);
  }

  return async function recordStep(step: PairStep, source: StepSource) {
    const { tracker, before } = step;
    const pageLangs = source.pageLanguages;
    const [firstPageLang] = pageLangs;
    if (!firstPageLang) return;
    // The overlays are served first: five languages may each have a thousand lines to record.
    await nextTurn();
    const saidEntries = makeSaidEntries(step.said, { ...step, time: tracker.time });
    const entriesAhead = await findEntriesAhead(step, firstPageLang);
    const entries = withoutRecorded(saidEntries, entriesAhead);

    if (before.history === null && tracker.history?.length) {
      for (const pageLang of pageLangs) await recordFoundHistory(step, source, pageLang);
    } else if (step.overflowed) {
      // The history has gained more than the tracker saw, so its new rows are read from the file.
      const corrections = entries.filter(({ replaces, renames }) => replaces || renames);
      await write(addressEntries(pageLangs, corrections));
      const recalled = entriesAhead.length > 0 ? await recallHistory(firstPageLang) : null;
      const known = recalled ?? { rows: before.history?.slice(-KNOWN_ROWS) ?? [], size: before.size };
      const isRecorded = await recordBacklog(step, source, pageLangs, known);
      if (isRecorded) return;
    }
    await write(addressEntries(pageLangs, entries));
  };
}
