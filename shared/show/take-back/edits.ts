// Turns the settings' edits into places, once each, and keeps them: an edit outlasts its entry there.
import { sameItems } from '../../base/lists';
import type { Line } from '../../lines/line';
import { endsItsLines, type Text } from '../../lines/text';
import type { Anchor, LineEdit } from '../../settings/schema';
import { isWhole } from './clear';
import type { PlacedEdit } from './cut';
import { findInViews, findWords } from './find';

/** The dock may have read a line a moment before this page does. */
const LOOK_FOR_MS = 3000;
/** Far more than the lines that any output keeps. */
const KEPT_EDITS = 1000;

/** Lists of lines to look in: the text as it is, then as it has lately been. */
export type Views = () => Line[][];

function findReach({ open, slides }: Anchor, text: Text): PlacedEdit['reach'] {
  if (slides) return undefined;
  return endsItsLines(text) || !open ? 'sentence' : 'near';
}

/** Gives a function to call at each change of the text or of the edits. It returns the same list until that changes. */
export function createEditPlacer(kept: PlacedEdit[] = []) {
  let placed = kept;
  let last: { edits: LineEdit[]; text: Text } | undefined;
  /** Until when each edit is looked for. That ends as soon as its very words are found. */
  const deadlines = new Map(kept.map(({ id }) => [id, Number.NEGATIVE_INFINITY]));

  function search({ id, text: typed, anchor }: LineEdit, text: Text, views: Views): PlacedEdit | undefined {
    const now = performance.now();
    // The edits that are there from the start have all their lines already.
    const deadline = deadlines.get(id) ?? now + (last ? LOOK_FOR_MS : 0);
    if (typed === null || now > deadline) return undefined;
    const found = findInViews(anchor, views(), findWords);
    if (found?.changedAt !== undefined) deadlines.set(id, Number.NEGATIVE_INFINITY);
    else if (isWhole(text)) deadlines.set(id, deadline);
    return found && { ...found, id, text: typed, said: anchor.last, reach: findReach(anchor, text) };
  }

  return (edits: LineEdit[], text: Text, views: Views): PlacedEdit[] => {
    if (last?.text === text && sameItems(last.edits, edits)) return placed;
    const byId = new Map(placed.map((edit) => [edit.id, edit]));
    for (const edit of edits) {
      const known = search(edit, text, views) ?? byId.get(edit.id);
      if (known) byId.set(edit.id, known.text === edit.text ? known : { ...known, text: edit.text });
    }
    last = { edits, text };
    if (!sameItems(placed, [...byId.values()])) placed = [...byId.values()].slice(-KEPT_EDITS);
    return placed;
  };
}
