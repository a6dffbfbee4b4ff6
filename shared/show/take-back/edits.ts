// Turns the settings' edits into places, once each, and keeps them: an edit outlasts its entry there.
import { sameItems } from '../../base/lists';
import type { Line } from '../../lines/line';
import { endsItsLines, type Text } from '../../lines/text';
import type { Anchor, LineEdit } from '../../settings/schema';
import { countLacking } from './clear';
import type { PlacedEdit } from './cut';
import { findInViews, findWords, isVerbatim } from './find';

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
  /** The edits whose very words have been found, and until when each of the others is looked for. */
  const settled = new Set(kept.map(({ id }) => id));
  const deadlines = new Map<string, number>();

  function search({ id, text: typed, anchor }: LineEdit, text: Text, views: Views): PlacedEdit | undefined {
    if (typed === null || settled.has(id)) return undefined;
    const now = performance.now();
    // The edits that are there from the start have all their lines already.
    if (!deadlines.has(id)) deadlines.set(id, now + (last ? LOOK_FOR_MS : 0));
    const found = now <= (deadlines.get(id) ?? 0) ? findInViews(anchor, views(), findWords) : undefined;
    if (isVerbatim(found)) settled.add(id);
    return found && { ...found, id, text: typed, said: anchor.last, reach: findReach(anchor, text) };
  }

  return (edits: LineEdit[], text: Text, views: Views): PlacedEdit[] => {
    if (last?.text === text && sameItems(last.edits, edits)) return placed;
    if (last && countLacking(text) < countLacking(last.text)) deadlines.clear();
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
