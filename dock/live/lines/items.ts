// The lines that the operator can remove or retype, from where the show stands in a text.

import { jsonBytes } from '../../../shared/base/json';
import { LIMITS } from '../../../shared/base/limits';
import { lastOf } from '../../../shared/base/lists';
import { uniqueName } from '../../../shared/base/unique-name';
import type { PlacedEdit } from '../../../shared/lines/edit';
import { firstPlaceOf, type Line, lastPlaceOf } from '../../../shared/lines/line';
import { knownLines } from '../../../shared/lines/text';
import { wasFound } from '../../../shared/lines/tracker';
import { wordsBetween } from '../../../shared/lines/words';
import type { Anchor, LineEdit } from '../../../shared/settings/schema';
import type { Progress } from '../../../shared/show/picture/language-track';
import { nameWords } from '../../../shared/show/take-back/anchor';
import { countCleared, findOwners } from '../../../shared/show/take-back/cut';
import { isEndless, startsPart } from '../../../shared/show/take-back/parts';
import { isInGap } from '../../../shared/show/timing/covers';

export const LISTED = 30;
/** A longer line is listed a sentence at a time: some writers never end theirs. */
const LONG_LINE = 200;

export interface Item {
  key: string;
  lang: string;
  /** Its line's id, and whether it is all of that line. */
  line: number;
  isWhole: boolean;
  /** The places of its first and last words. */
  from: number;
  to: number;
  /** As its writer has it. */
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
  /** Set on a translation that is only listed for its removal: that edit's id. */
  offList?: string;
  /** Whether the delay still holds all of it. */
  held: boolean;
  /** How an edit names it. */
  name(): Anchor;
}

/** The words at which a line is cut into items, and the edit that each word is under. */
function cutsOf(line: Line, edits: PlacedEdit[], lang: string) {
  const owners = findOwners(line, edits);
  const starts = isEndless(line) || line.text.length > LONG_LINE ? startsPart(line, lang) : undefined;
  const isCut = (at: number) => at === 0 || owners[at] !== owners[at - 1] || (!owners[at] && starts?.(at));
  return { owners, starts: line.places.flatMap((_, at) => (isCut(at) ? at : [])) };
}

export function itemsOf(lines: Line[], progress: Progress, lang: string): Item[] {
  const { text, edits, horizon, cleared, covers } = progress;
  const first = Math.max(0, lines.length - LISTED);
  const items = lines.slice(first).flatMap((line, offset) => {
    const index = first + offset;
    const { owners, starts } = cutsOf(line, edits, lang);
    return starts.slice(-LISTED).map((start): Item => {
      const end = starts[starts.indexOf(start) + 1] ?? line.places.length;
      const began = start === 0 ? line.beganAt : (line.times[start] ?? 0);
      const isWhole = start === 0 && end === line.places.length;
      return {
        key: `${lang}:${text.tracker}:${line.id}:${start === 0 ? 0 : line.places[start]}`,
        lang,
        line: line.id,
        isWhole,
        from: line.places[start] ?? 0,
        to: line.places[end - 1] ?? 0,
        text: isWhole ? line.text : wordsBetween(line.text, start, end).trim(),
        edit: owners[start],
        open: line.open && end === line.places.length && text.lines.some(({ id }) => id === line.id),
        cleared: end <= countCleared(line, cleared, text),
        covered: isInGap(line.places[start] ?? 0, covers.picture),
        beganAt: began + text.offset,
        changedAt: (isWhole ? line.changedAt : Math.max(...line.times.slice(start, end))) + text.offset,
        wasFound: wasFound(line),
        held: began > horizon,
        name: () => ({
          ...nameWords(lines, index, start, end),
          keepsHistory: text.keepsHistory || undefined,
        }),
      };
    });
  });
  // A draft that has split since it was edited is still one item.
  const merged: Item[] = [];
  for (const item of items) {
    const last = lastOf(merged);
    if (last?.edit && last.edit === item.edit) last.text += ` ${item.text}`;
    else merged.push(last?.key === item.key ? { ...item, key: `${item.key}:${merged.length}` } : item);
  }
  return merged.slice(-LISTED);
}

/** The same edit with another text. Removing a retyped line keeps that text, for « Rétablir ». */
const withText = (edit: LineEdit, text: string | null): LineEdit => ({
  ...edit,
  text,
  retyped: text === '' ? edit.text || edit.retyped : undefined,
});

/** Past their limit, the settings drop the oldest edits whose line is in no text any more. Running pages remember them. */
function withoutOldest(edits: LineEdit[], lang: string, { text, edits: placed }: Progress): LineEdit[] {
  const oldest = Math.min(...knownLines(text).map(firstPlaceOf));
  const canShow = ({ id }: LineEdit) => placed.some((each) => each.id === id && each.to >= oldest);
  let excess = jsonBytes(edits) - LIMITS.editsBytes;
  const dropped = new Set<LineEdit>();
  for (const edit of edits.filter((each) => each.lang === lang && !each.original).slice(0, -LISTED)) {
    if (excess <= 0 || canShow(edit)) continue;
    const withTranslations = edits.filter((each) => each === edit || each.original === edit.id);
    for (const each of withTranslations) dropped.add(each);
    excess -= jsonBytes(withTranslations);
  }
  return edits.filter((edit) => !dropped.has(edit));
}

/** The settings' edits once an item is removed (`''`), retyped, or put back (`null`). */
export function withEdit(edits: LineEdit[], item: Item, text: string | null, progress: Progress): LineEdit[] {
  const known = edits.find(({ id }) => id === (item.offList ?? item.edit?.id));
  // A removal has grown with its sentence, and a correction replaces all the words that the operator saw.
  const isRenamed = known?.text === '' && !!text && text !== known.retyped && !item.offList;
  const others = edits.map((edit) => (edit === known ? withText(edit, isRenamed ? null : text) : edit));
  if (known && !isRenamed) return others;
  const id = known ? uniqueName() : (item.edit?.id ?? uniqueName());
  return withoutOldest([...others, { id, lang: item.lang, text, anchor: item.name() }], item.lang, progress);
}

/** Whether an item was a draft that its writer has given up. An edit of it could only land on another line. */
export function wasAbandoned({ open, from, to }: Item, { text }: Progress): boolean {
  const lines = knownLines(text);
  if (!open || lines.some((line) => firstPlaceOf(line) <= to && lastPlaceOf([line]) >= from)) return false;
  return text.namesDrafts === true || lines.some((line) => !line.open && firstPlaceOf(line) > to);
}

/** The id of the removal that `withEdit` has just made, unless it is a translation's. */
export function findNewRemoval(before: LineEdit[], after: LineEdit[]): string | undefined {
  return after.find((edit) => edit.text === '' && !edit.original && !before.includes(edit))?.id;
}
