// Turns the settings' edits into places, once each, and keeps them: an edit outlasts its entry there.
import * as v from 'valibot';
import { sameItems } from '../../base/lists';
import type { Line } from '../../lines/line';
import type { Text } from '../../lines/text';
import type { LineEdit, Span } from '../../settings/schema';
import { followed } from './follow';
import { findNamed } from './naming';
import { placedEditSchema } from './span';

/** The dock may have read a line a moment before this page does. */
export const LOOK_FOR_MS = 3000;

export const placementSchema = v.object({
  id: v.string(),
  /** Until then, on the tracker's clock, a likelier line may take the place of the one found. */
  until: v.number(),
  score: v.number(),
  /** The text's last place when it was last looked for. */
  upTo: v.optional(v.number()),
  /** Absent if its line was not found. */
  edit: v.optional(placedEditSchema),
});

export type Placement = v.InferOutput<typeof placementSchema>;

interface Circumstances {
  text: Text;
  lang: string;
  now: number;
  /** How long a new edit's line is looked for. */
  lookForMs: number;
  /** Lists of lines to look in: the text with what has just left it, and its last states. */
  views(): Line[][];
  /** Nothing before this place can show any more. */
  oldest: number;
}

const placed = ({ id, text, said }: LineEdit, span: Span) => ({
  ...span,
  id,
  text,
  said,
  from: span.first,
  to: span.last,
});

function place(
  known: Placement | undefined,
  edit: LineEdit,
  { text, now, lookForMs, views }: Circumstances,
): Placement {
  const { id, served } = edit;
  // Two pages that resumed from one memory have trackers of the same name, but not the same ids.
  if (!known && text.served && served?.tracker === text.tracker)
    return { id, until: now, score: 0, edit: placed(edit, served.span) };
  let best = known ?? { id, until: now + lookForMs, score: 0 };
  const looks = !known || (now < known.until && known.upTo !== text.lastPlace);
  for (const [index, lines] of (looks ? views() : []).entries()) {
    const found = findNamed(edit, lines);
    best = { ...best, upTo: text.lastPlace };
    // An earlier state may hold only the start of the line.
    if (found && found.score > best.score && !(index > 0 && found.reworded && best.edit))
      best = { ...best, score: found.score, edit: placed(edit, found.span) };
    if (found?.exact) return { ...best, until: now };
  }
  return best.edit && best.edit.text !== edit.text
    ? { ...best, edit: { ...best.edit, text: edit.text } }
    : best;
}

export function placeEdits(
  before: Placement[],
  edits: LineEdit[],
  circumstances: Circumstances,
): Placement[] {
  const { text, lang, oldest } = circumstances;
  const former = before.filter(
    ({ id, edit }) => edit && edit.to >= oldest && !edits.some((each) => each.id === id),
  );
  const listed = edits.map((edit) =>
    place(
      before.find(({ id }) => id === edit.id),
      edit,
      circumstances,
    ),
  );
  const all = [...former, ...listed].map((placement) => {
    const edit = placement.edit && followed(placement.edit, text, lang);
    return edit === placement.edit ? placement : { ...placement, edit };
  });
  return sameItems(all, before) ? before : all;
}

export const editsIn = (placements: Placement[]) => placements.flatMap(({ edit }) => edit ?? []);
