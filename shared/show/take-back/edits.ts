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
  let listed: LineEdit[] | undefined;
  const seen = new Set(kept.map(({ id }) => id));
  /** The edits whose very words have not been found yet, and until when they are looked for. */
  const searches = new Map<LineEdit['id'], { until: number; lookedIn?: Text }>();

  function put(edit: PlacedEdit) {
    const isKnown = placed.some(({ id }) => id === edit.id);
    placed = isKnown
      ? placed.map((each) => (each.id === edit.id ? edit : each))
      : [...placed, edit].slice(-KEPT_EDITS);
  }

  function noteList(edits: LineEdit[], until: number) {
    for (const { id, text } of edits) {
      if (!seen.has(id) && text !== null) searches.set(id, { until });
      if (text !== null) seen.add(id);
      const known = placed.find((each) => each.id === id);
      if (known && known.text !== text) put({ ...known, text });
    }
  }

  function search({ id, text: typed, anchor }: LineEdit, text: Text, views: Line[][]) {
    const found = findInViews(anchor, views, findWords);
    if (found) put({ ...found, id, text: typed, said: anchor.last, reach: findReach(anchor, text) });
    if (found?.changedAt !== undefined) searches.delete(id);
  }

  return (edits: LineEdit[], text: Text, getViews: Views): PlacedEdit[] => {
    const now = performance.now();
    // The edits that are there from the start have all their lines already.
    if (!listed || !sameItems(edits, listed)) noteList(edits, listed ? now + LOOK_FOR_MS : now);
    listed = edits;
    let views: Line[][] | undefined;
    for (const [id, { until, lookedIn }] of searches) {
      const edit = edits.find((each) => each.id === id);
      const isOver = lookedIn !== undefined && isWhole(lookedIn) && now > until;
      if (!edit || isOver) searches.delete(id);
      if (!edit || isOver || lookedIn === text) continue;
      searches.set(id, { until, lookedIn: text });
      views ??= getViews();
      search(edit, text, views);
    }
    return placed;
  };
}
