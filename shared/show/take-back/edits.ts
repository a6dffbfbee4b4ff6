// Turns the settings' edits into places, once each, and keeps them: an edit outlasts its entry there.
import { sameJson } from '../../base/json';
import { sameItems } from '../../base/lists';
import type { PlacedEdit } from '../../lines/edit';
import { firstPlaceOf, type Line, lastPlaceOf } from '../../lines/line';
import { endsItsLines, type Text } from '../../lines/text';
import type { Anchor, LineEdit } from '../../settings/schema';
import { countLacking } from './clear';
import { findInViews, findWords, isVerbatim } from './find';
import { listPartsAfter } from './parts';

/** The dock may have read a line a moment before this page does. */
const LOOK_FOR_MS = 3000;
/** The dock names a translation once it has come, or gives up waiting. This is for a dock that has closed. */
const AWAIT_MS = 30_000;
/** Far more than the lines that any output keeps. */
const KEPT_EDITS = 1000;

/** Lists of lines to look in: the text as it is, then as it has lately been. */
export type Views = () => Line[][];

function findReach({ open, slides }: Pick<Anchor, 'open' | 'slides'>, text: Text): PlacedEdit['reach'] {
  if (slides) return undefined;
  return endsItsLines(text) || !open ? 'sentence' : 'near';
}

/** The edits to the languages that `reads` accepts. A translation is put back with its original. */
export function listEditsTo(edits: LineEdit[] = [], reads: (lang: string) => boolean): LineEdit[] {
  const languages = [...new Set(edits.map(({ lang }) => lang))].filter(reads);
  const putBack = new Set(edits.filter(({ text }) => text !== '').map(({ id }) => id));
  return edits
    .filter(({ lang }) => languages.includes(lang))
    .map((edit) => (edit.text === '' && putBack.has(edit.original ?? '') ? { ...edit, text: null } : edit));
}

/** Gives a function to call at each change of the text or of the edits. It returns the same list until that changes. */
export function createEditPlacer(kept: PlacedEdit[] = []) {
  let placed = kept;
  let last: { edits: LineEdit[]; text: Text } | undefined;
  /** The edits whose very words have been found, and until when each of the others is looked for. */
  const settled = new Set(kept.map(({ id, said }) => id + said));
  const deadlines = new Map<string, number>();
  /** For each translation that is awaited, where the text stood as its removal came. */
  const awaited = new Map<string, { after: number; until: number }>();

  function searchAwaited(id: string, text: Text): PlacedEdit | undefined {
    const now = performance.now();
    // One that is there from the start may be of any age.
    const wait = awaited.get(id) ?? { after: last?.text.lastPlace ?? 0, until: last ? now + AWAIT_MS : 0 };
    awaited.set(id, wait);
    const part = now < wait.until ? listPartsAfter(text, wait.after)[0] : undefined;
    if (!part) return undefined;
    settled.add(id);
    const [from, to] = [firstPlaceOf(part), lastPlaceOf([part])];
    return { id, text: '', line: part.id, from, to, said: '', reach: findReach(part, text) };
  }

  function search(edit: LineEdit, text: Text, views: Views): PlacedEdit | undefined {
    const { id, text: typed, anchor } = edit;
    // The dock may come to choose another line for a translation.
    const name = id + anchor.last;
    if (typed === null || settled.has(name)) return undefined;
    if (edit.awaited) return searchAwaited(id, text);
    const now = performance.now();
    // The edits that are there from the start have all their lines already.
    if (!deadlines.has(name)) deadlines.set(name, now + (last ? LOOK_FOR_MS : 0));
    const found = now <= (deadlines.get(name) ?? 0) ? findInViews(anchor, views(), findWords) : undefined;
    if (isVerbatim(found)) settled.add(name);
    return found && { ...found, id, text: typed, said: anchor.last, reach: findReach(anchor, text) };
  }

  return (edits: LineEdit[], text: Text, views: Views): PlacedEdit[] => {
    if (last?.text === text && sameItems(last.edits, edits)) return placed;
    if (last && countLacking(text) < countLacking(last.text)) deadlines.clear();
    const byId = new Map(placed.map((edit) => [edit.id, edit]));
    for (const edit of text.served?.edits ?? [])
      if (!sameJson(edit, byId.get(edit.id))) byId.set(edit.id, edit);
    for (const edit of edits) {
      const known = search(edit, text, views) ?? byId.get(edit.id);
      const typed = edit.awaited && known?.said ? null : edit.text;
      if (known) byId.set(edit.id, known.text === typed ? known : { ...known, text: typed });
    }
    last = { edits, text };
    if (!sameItems(placed, [...byId.values()])) placed = [...byId.values()].slice(-KEPT_EDITS);
    return placed;
  };
}
