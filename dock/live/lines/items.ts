// An item is one entry of the list of lines: a line, or a part of one, that the operator can remove or
// retype.

import { countJsonBytes } from '../../../shared/base/json';
import { LIMITS } from '../../../shared/base/limits';
import { lastOf } from '../../../shared/base/lists';
import { createUniqueName } from '../../../shared/base/unique-name';
import type { PlacedEdit } from '../../../shared/lines/edit';
import { findLastPlace, getFirstPlace, type Line } from '../../../shared/lines/line';
import { listKnownLines } from '../../../shared/lines/text';
import { wasInFirstRead } from '../../../shared/lines/tracker';
import { sliceWords } from '../../../shared/lines/words';
import type { Anchor, LineEdit } from '../../../shared/settings/schema';
import type { Progress } from '../../../shared/show/picture/language-track';
import { nameWords } from '../../../shared/show/take-back/anchor';
import { countClearedWords, listEditsByWord } from '../../../shared/show/take-back/cut';
import { createPartStartTest, isEndless } from '../../../shared/show/take-back/parts';
import { isInGap } from '../../../shared/show/timing/covers';

export const MAX_LISTED = 30;
/** A longer line is listed a sentence at a time: some writers never end theirs. */
const LONG_LINE = 200;

export interface Item {
  key: string;
  lang: string;
  lineId: number;
  /** Whether it is all of its line. */
  isWhole: boolean;
  /** The places of its first and last words. */
  from: number;
  to: number;
  /** The text as it was written, before any edit. */
  text: string;
  edit?: PlacedEdit;
  open: boolean;
  cleared: boolean;
  /** Whether it came under a message or a cue, and stays off. */
  covered: boolean;
  /** When it began and when it last changed, as `performance.now()`. Both are unknown if it `wasFound` in its file. */
  beganAt: number;
  changedAt: number;
  wasFound: boolean;
  /** Set on a removed translation whose language is not in the list. It is the id of that removal. */
  offList?: string;
  /** Whether the delay still holds all of it. */
  isDelayed: boolean;
  /** Gives the anchor by which an edit names it. */
  name(): Anchor;
}

/** The indexes of the words that start an item: where an edit starts or ends, and at each part of a long line. */
function findItemStarts(line: Line, owners: (PlacedEdit | undefined)[], lang: string): number[] {
  const isPartStart =
    isEndless(line) || line.text.length > LONG_LINE ? createPartStartTest(line, lang) : undefined;
  const startsItem = (at: number) =>
    at === 0 || owners[at] !== owners[at - 1] || (!owners[at] && isPartStart?.(at));
  return [...line.places.keys()].filter(startsItem);
}

/** A draft that has split since it was edited is still one item. Any other two neighbours get distinct keys. */
function joinEditedItems(items: Item[]): Item[] {
  const joined: Item[] = [];
  for (const item of items) {
    const last = lastOf(joined);
    if (last?.edit && last.edit === item.edit) last.text += ` ${item.text}`;
    else joined.push(last?.key === item.key ? { ...item, key: `${item.key}:${joined.length}` } : item);
  }
  return joined;
}

/** The items of the last lines, oldest first. */
export function buildItems(lines: Line[], progress: Progress, lang: string): Item[] {
  const { text, edits, horizon, cleared, covers } = progress;

  function splitLine(line: Line, index: number): Item[] {
    const owners = listEditsByWord(line, edits);
    const starts = findItemStarts(line, owners, lang).slice(-MAX_LISTED);
    return starts.map((start, rank): Item => {
      const end = starts[rank + 1] ?? line.places.length;
      const beganAt = start === 0 ? line.beganAt : (line.times[start] ?? 0);
      const isWhole = start === 0 && end === line.places.length;
      return {
        key: `${lang}:${text.tracker}:${line.id}:${start === 0 ? 0 : line.places[start]}`,
        lang,
        lineId: line.id,
        isWhole,
        from: line.places[start] ?? 0,
        to: line.places[end - 1] ?? 0,
        text: isWhole ? line.text : sliceWords(line.text, start, end).trim(),
        edit: owners[start],
        open: line.open && end === line.places.length && text.lines.some(({ id }) => id === line.id),
        cleared: end <= countClearedWords(line, cleared, text),
        covered: isInGap(line.places[start] ?? 0, covers.picture),
        beganAt: beganAt + text.offset,
        changedAt: (isWhole ? line.changedAt : Math.max(...line.times.slice(start, end))) + text.offset,
        wasFound: wasInFirstRead(line),
        isDelayed: beganAt > horizon,
        name: () => ({
          ...nameWords(lines, index, start, end),
          keepsHistory: text.keepsHistory || undefined,
        }),
      };
    });
  }

  const first = Math.max(0, lines.length - MAX_LISTED);
  const items = lines.slice(first).flatMap((line, offset) => splitLine(line, first + offset));
  return joinEditedItems(items).slice(-MAX_LISTED);
}

/** The same edit with another text. Removing a retyped line keeps that text, for « Rétablir ». */
const withText = (edit: LineEdit, text: string | null): LineEdit => ({
  ...edit,
  text,
  retyped: text === '' ? edit.text || edit.retyped : undefined,
});

/** Past their limit, the settings drop the oldest edits whose line is in no text any more. Running pages remember them. */
function withoutOldest(edits: LineEdit[], lang: string, { text, edits: placed }: Progress): LineEdit[] {
  const oldestPlace = Math.min(...listKnownLines(text).map(getFirstPlace));
  const canStillShow = ({ id }: LineEdit) => placed.some((each) => each.id === id && each.to >= oldestPlace);
  let excess = countJsonBytes(edits) - LIMITS.editsBytes;
  const dropped = new Set<LineEdit>();
  for (const edit of edits.filter((each) => each.lang === lang && !each.original).slice(0, -MAX_LISTED)) {
    if (excess <= 0 || canStillShow(edit)) continue;
    const withTranslations = edits.filter((each) => each === edit || each.original === edit.id);
    for (const each of withTranslations) dropped.add(each);
    excess -= countJsonBytes(withTranslations);
  }
  return edits.filter((edit) => !dropped.has(edit));
}

/** The settings' edits once an item is removed (`''`), retyped, or put back (`null`). */
export function withEdit(edits: LineEdit[], item: Item, text: string | null, progress: Progress): LineEdit[] {
  const existing = edits.find(({ id }) => id === (item.offList ?? item.edit?.id));
  // A removal grows with its sentence: made on `The mayor`, it later covers `The mayor is a liar.` A
  // correction must replace all of that, so it is a new edit, and the removal is put back.
  const needsNewAnchor = existing?.text === '' && !!text && text !== existing.retyped && !item.offList;
  const updated = edits.map((edit) =>
    edit === existing ? withText(edit, needsNewAnchor ? null : text) : edit,
  );
  if (existing && !needsNewAnchor) return updated;
  const id = existing ? createUniqueName() : (item.edit?.id ?? createUniqueName());
  return withoutOldest([...updated, { id, lang: item.lang, text, anchor: item.name() }], item.lang, progress);
}

/** Whether an item was a draft that its writer has given up. An edit of it could only land on another line. */
export function wasAbandoned({ open, from, to }: Item, { text }: Progress): boolean {
  const lines = listKnownLines(text);
  const overlapsItem = (line: Line) => getFirstPlace(line) <= to && findLastPlace([line]) >= from;
  if (!open || lines.some(overlapsItem)) return false;
  return text.namesDrafts === true || lines.some((line) => !line.open && getFirstPlace(line) > to);
}

/** The id of the removal that `withEdit` has just made, unless it is a translation's. */
export function findNewRemoval(before: LineEdit[], after: LineEdit[]): string | undefined {
  return after.find((edit) => edit.text === '' && !edit.original && !before.includes(edit))?.id;
}
