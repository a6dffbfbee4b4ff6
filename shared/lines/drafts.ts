// A writer that keeps a history: whatever the current file holds is a draft, however it is reworded,
// until it joins the history.
import type { Row } from '../text/files/reading';
import { catchesUp, isAmong, outgrows, repeats } from './likeness';
import { type Counter, type Line, lastPlaceOf, withPlacesUpTo } from './line';
import { reword } from './reword';
import { stretchesOf } from './stretches';
import { droppedBy, type Vanished, withPlacesOf } from './vanished';

export interface Draft extends Line {
  /** The final text, if this draft has joined the history and its file still holds it. It does not show. */
  joinedAs?: string;
  /** Set once a line has joined the history beside this draft, and left it as it was. */
  outlasted?: true;
}

/** A draft that has left the top of its file, and may be about to join the history. */
export interface Leaving {
  line: Line;
  since: number;
  /** Whether it stays on screen meanwhile. It does unless what has replaced it is much like it. */
  shown: boolean;
  /** The id of the draft that has replaced it, and is its next version unless it does join. */
  heir?: number;
  /** A number kept for that draft: its id while both show, and its place if it is a new line after all. */
  place: number;
}

export interface Drafts {
  drafts: Draft[];
  leaving: Leaving[];
  vanished: Vanished[];
}

export const isOpen = ({ joinedAs }: Draft) => joinedAs === undefined;

/** The first rows, if they are still drafts which have joined, as those drafts. */
function stillJoined(joined: Draft[], rows: Row[], counter: Counter): Map<Row, Draft> {
  const kept = new Map<Row, Draft>();
  for (const row of rows) {
    const draft = joined.find((each) => catchesUp(each, each.joinedAs ?? '', row));
    const [line] = draft ? reword([draft], [row], true, counter).lines : [];
    if (!line) break;
    kept.set(row, { ...line, joinedAs: draft?.joinedAs });
  }
  return kept;
}

/** Takes the drafts to the current file's new rows. `since` is when the change was first read. */
export function followDrafts(state: Drafts, rows: Row[], since: number, counter: Counter): Drafts {
  const stretches = stretchesOf(state.drafts, rows);
  const changed = stretches.flatMap((stretch) => stretch.rows);
  const isBack = ({ line, shown }: Leaving) =>
    shown && changed.some(({ text }) => text.startsWith(line.text));
  const drafts: Draft[] = [];
  let leaving = state.leaving.filter((each) => !isBack(each));
  let vanished: Vanished[] = [...state.vanished, ...state.leaving.filter(isBack)];
  /** Lines join in order, so only those at the top of the file can be on their way to the history. */
  let atTop = true;

  function leave(line: Line, heir: Line | undefined, shown: boolean) {
    const place = counter.next();
    if (heir && shown) {
      leaving = leaving.map((each) => (each.heir === heir.id ? { ...each, heir: place } : each));
      heir.id = place;
    }
    leaving.push({ line, since, shown, place, heir: heir?.id });
  }

  /** A line that has new words may have got them from a draft that went earlier. */
  function withOldPlaces(line: Line, open: Line[], joined: Line[]): Line {
    const gains =
      !open.some(({ beganAt }) => beganAt === line.beganAt) || lastPlaceOf([line]) > lastPlaceOf(open);
    const back = gains ? vanished.filter((each) => !each.cause && repeats(each.line, line)) : [];
    vanished = vanished.filter((each) => !back.includes(each));
    const earlier = [...joined.filter((draft) => outgrows(draft, line)), ...back.map((each) => each.line)];
    return earlier.reduce((result, each) => withPlacesOf(each, result), line);
  }

  for (const { before, staying, rows: newRows } of stretches) {
    const [open, joined] = [before.filter(isOpen), before.filter((draft) => !isOpen(draft))];
    const copies = stillJoined(joined, newRows, counter);
    const { lines, left } = reword(
      open,
      newRows.filter((row) => !copies.has(row)),
      true,
      counter,
    );
    const dropped: Vanished[] = [];
    for (const line of open) {
      const heir = lines.find(({ id }) => id === line.id);
      const merged = !heir && !left.includes(line);
      if (heir?.dropped && heir.dropped.length > (line.dropped?.length ?? 0))
        dropped.push(...droppedBy(heir, since));
      atTop &&= !merged && !heir?.text.startsWith(line.text);
      if (atTop) {
        atTop = !isAmong(line, changed);
        leave(line, heir, atTop);
      } else if (left.includes(line)) dropped.push({ line, since });
      else if (!isAmong(line, changed)) dropped.push({ line, since, cause: 'replaced' });
    }
    // What comes in above an older draft is no newer than that one.
    const older = staying && isOpen(staying) ? staying.places[0] : undefined;
    const limit = older === undefined ? Number.POSITIVE_INFINITY : Math.max(older - 1, lastPlaceOf(open));
    drafts.push(
      ...copies.values(),
      ...lines.map((line) => withPlacesUpTo(withOldPlaces(line, open, joined), () => limit)),
    );
    vanished.push(...dropped);
    if (staying) drafts.push(staying);
    if (older !== undefined) atTop = false;
  }
  return { drafts, leaving, vanished };
}

/** Ends the wait of the drafts that have not joined: what replaced them was their next version. */
export function stopWaiting(state: Drafts, isOver: (since: number) => boolean): Drafts {
  const over = state.leaving.filter(({ since }) => isOver(since));
  if (over.length === 0) return state;
  const formerId = (id: number): number => {
    const former = over.find(({ heir, place }) => heir === id && place === id);
    return former ? formerId(former.line.id) : id;
  };
  const renamed = <T extends Line>(line: T) =>
    formerId(line.id) === line.id ? line : { ...line, id: formerId(line.id) };
  const causeOf = ({ heir }: Leaving) =>
    state.drafts.length === 0 ? 'emptied' : heir === undefined ? undefined : 'replaced';
  return {
    drafts: state.drafts.map(renamed),
    leaving: state.leaving
      .filter((each) => !over.includes(each))
      .map((each) => ({ ...each, line: renamed(each.line) })),
    vanished: [
      ...state.vanished,
      ...over
        .filter(({ shown, heir }) => shown || heir === undefined)
        .map((each): Vanished => ({ line: each.line, since: each.since, cause: causeOf(each) })),
    ],
  };
}
