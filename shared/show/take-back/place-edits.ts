// Turns the settings' edits into places, once each, and keeps them: an edit outlasts its entry there.
import { sameJson } from '../../base/json';
import { sameItems } from '../../base/lists';
import type { PlacedEdit } from '../../lines/edit';
import type { Line } from '../../lines/line';
import { endsItsLines, type Text } from '../../lines/text';
import type { Anchor, LineEdit } from '../../settings/schema';
import { findInStates, findNamedWords, isVerbatim, locateLine } from './find';
import { countLackingFiles } from './make-clear';
import { listPartsAfter } from './parts';

/** An anchor is looked for during this time, since the dock may have read its line a moment before this page does. */
const LOOK_FOR_MS = 3000;
/** How long a translation is awaited if the dock has closed. An open dock names it once it has come, or gives up. */
const AWAIT_MS = 30_000;
/** This is far more than the lines that any output keeps. */
const KEPT_EDITS = 1000;

/** Gives the lists of lines in which to look for an anchor: the text as it is, then as it has lately been. */
export type ListStates = () => Line[][];

function findReach({ open, slides }: Pick<Anchor, 'open' | 'slides'>, text: Text): PlacedEdit['reach'] {
  if (slides) return undefined;
  return endsItsLines(text) || !open ? 'sentence' : 'near';
}

/** The edits to the languages that `reads` accepts. A translation is put back with its original. */
export function listEditsTo(edits: LineEdit[] = [], reads: (lang: string) => boolean): LineEdit[] {
  const languages = [...new Set(edits.map(({ lang }) => lang))].filter(reads);
  const putBackIds = new Set(edits.filter(({ text }) => text !== '').map(({ id }) => id));
  return edits
    .filter(({ lang }) => languages.includes(lang))
    .map((edit) =>
      edit.text === '' && putBackIds.has(edit.original ?? '') ? { ...edit, text: null } : edit,
    );
}

/**
 * Gives a function to call at each change of the text or of the edits. It returns the same list while
 * nothing changes.
 */
export function createEditPlacer(keptEdits: PlacedEdit[] = []) {
  let placedEdits = keptEdits;
  let lastCall: { edits: LineEdit[]; text: Text } | undefined;
  /**
   * The searches that have found their very words. A search is known by its edit's id and its words, since the dock
   * may come to choose another line for a translation.
   */
  const finishedSearches = new Set(keptEdits.map(({ id, said }) => id + said));
  /** Until when each of the other searches goes on. */
  const deadlines = new Map<string, number>();
  /** For each translation that is awaited, where the text stood as its removal came. */
  const waits = new Map<string, { after: number; until: number }>();

  /** Places the removal of a translation that had not come yet: it is the next line to begin. */
  function searchAwaited(id: string, text: Text): PlacedEdit | undefined {
    const now = performance.now();
    // A removal that is there at the first call may be of any age, so it awaits nothing.
    const wait = waits.get(id) ?? {
      after: lastCall?.text.lastPlace ?? 0,
      until: lastCall ? now + AWAIT_MS : 0,
    };
    waits.set(id, wait);
    const part = now < wait.until ? listPartsAfter(text, wait.after)[0] : undefined;
    if (!part) return undefined;
    finishedSearches.add(id);
    return { id, text: '', ...locateLine(part), said: '', reach: findReach(part, text) };
  }

  function search(edit: LineEdit, text: Text, listStates: ListStates): PlacedEdit | undefined {
    const { id, text: typed, anchor } = edit;
    const searchKey = id + anchor.last;
    if (typed === null || finishedSearches.has(searchKey)) return undefined;
    if (edit.awaited) return searchAwaited(id, text);
    const now = performance.now();
    // An edit that is there at the first call has its line already, so it is only looked for once.
    const deadline = deadlines.get(searchKey) ?? now + (lastCall ? LOOK_FOR_MS : 0);
    deadlines.set(searchKey, deadline);
    if (now > deadline) return undefined;
    const found = findInStates(anchor, listStates(), findNamedWords);
    if (isVerbatim(found)) finishedSearches.add(searchKey);
    return found && { ...found, id, text: typed, said: anchor.last, reach: findReach(anchor, text) };
  }

  return (edits: LineEdit[], text: Text, listStates: ListStates): PlacedEdit[] => {
    if (lastCall?.text === text && sameItems(lastCall.edits, edits)) return placedEdits;
    // A file that was lacking has been read, so the searches start again.
    if (lastCall && countLackingFiles(text) < countLackingFiles(lastCall.text)) deadlines.clear();
    const byId = new Map(placedEdits.map((edit) => [edit.id, edit]));
    for (const edit of text.served?.edits ?? [])
      if (!sameJson(edit, byId.get(edit.id))) byId.set(edit.id, edit);
    for (const edit of edits) {
      const known = search(edit, text, listStates) ?? byId.get(edit.id);
      if (!known) continue;
      // If a translation is awaited again, the line that had been named for it is put back.
      const typed = edit.awaited && known.said ? null : edit.text;
      byId.set(edit.id, known.text === typed ? known : { ...known, text: typed });
    }
    lastCall = { edits, text };
    const allEdits = [...byId.values()];
    if (!sameItems(placedEdits, allEdits)) placedEdits = allEdits.slice(-KEPT_EDITS);
    return placedEdits;
  };
}
