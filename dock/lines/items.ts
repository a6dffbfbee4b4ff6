// The lines that the operator can remove or retype, from where the show stands in a text.

import { jsonBytes } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { lastOf } from '../../shared/base/lists';
import type { Line } from '../../shared/lines/line';
import { wordsBetween } from '../../shared/lines/words';
import type { LineEdit } from '../../shared/settings/schema';
import { nameOf } from '../../shared/show/edits/naming';
import { startsPart } from '../../shared/show/edits/parts';
import { ownersOf, type PlacedEdit, spanOf } from '../../shared/show/edits/span';
import type { Progress } from '../../shared/show/picture/language-track';

export const LISTED = 30;
/** A longer line is listed a sentence at a time: some writers never end theirs. */
const LONG_LINE = 200;

export interface Item {
  key: string;
  lang: string;
  /** As its writer has it. */
  text: string;
  edit?: PlacedEdit;
  open: boolean;
  cleared: boolean;
  /** When it began, as `performance.now()`. */
  beganAt: number;
  /** Whether the delay still holds all of it. */
  held: boolean;
  /** How an edit names it. */
  name(): Omit<LineEdit, 'id' | 'text'>;
}

/** The words at which a line is cut into items, and the edit that each word is under. */
function cutsOf(line: Line, edits: PlacedEdit[], lang: string) {
  const owners = ownersOf(line, edits);
  const starts = line.slides || line.text.length > LONG_LINE ? startsPart(line, lang) : undefined;
  const isCut = (at: number) => at === 0 || owners[at] !== owners[at - 1] || (!owners[at] && starts?.(at));
  return { owners, starts: line.places.flatMap((_, at) => (isCut(at) ? at : [])) };
}

export function itemsOf(
  lines: Line[],
  { text, edits, horizon, clearedUpTo }: Progress,
  lang: string,
): Item[] {
  const first = Math.max(0, lines.length - LISTED);
  const items = lines.slice(first).flatMap((line, offset) => {
    const index = first + offset;
    const { owners, starts } = cutsOf(line, edits, lang);
    return starts.slice(-LISTED).map((start): Item => {
      const end = starts[starts.indexOf(start) + 1] ?? line.places.length;
      const stretch = { index, start, lastIndex: index, end };
      const began = start === 0 ? line.beganAt : (line.times[start] ?? 0);
      const isWhole = start === 0 && end === line.places.length;
      return {
        key: `${lang}:${text.tracker}:${line.id}:${start === 0 ? 0 : line.places[start]}`,
        lang,
        text: isWhole ? line.text : wordsBetween(line.text, start, end).trim(),
        edit: owners[start],
        open: line.open && end === line.places.length && text.lines.some(({ id }) => id === line.id),
        cleared: (line.places[end - 1] ?? 0) <= clearedUpTo,
        beganAt: began + text.offset,
        held: began > horizon,
        name: () => ({
          lang,
          ...nameOf(lines, stretch),
          served: text.served && { tracker: text.tracker, span: spanOf(lines, stretch) },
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

/** The settings' edits with one more, less those that no screen can show any longer. Running pages remember them. */
export function withEdit(edits: LineEdit[], edit: LineEdit, { text, edits: placed }: Progress): LineEdit[] {
  const oldest = text.lines[text.lines.length - LIMITS.keptLines]?.places[0] ?? 0;
  const isOver = ({ id }: LineEdit) => placed.some((each) => each.id === id && each.to < oldest);
  const kept = edits.some(({ id }) => id === edit.id)
    ? edits.map((each) =>
        each.id === edit.id
          ? { ...each, text: edit.text, retyped: edit.text === '' ? each.text || each.retyped : undefined }
          : each,
      )
    : [...edits.filter((each) => !isOver(each)), edit];
  while (kept.length > 1 && jsonBytes(kept) > LIMITS.editsBytes)
    kept.splice(kept[0]?.id === edit.id ? 1 : 0, 1);
  return kept;
}
