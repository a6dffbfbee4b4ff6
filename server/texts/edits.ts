// Places a page's edits in one of the server's texts, for the transcript.

import { knownLines, type Text } from '../../shared/lines/text';
import type { LineEdit } from '../../shared/settings/schema';
import { editsIn, LOOK_FOR_MS, type Placement, placeEdits } from '../../shared/show/edits/placing';
import { covered, type PlacedEdit } from '../../shared/show/edits/span';

/** Gives a function to call at each change of the text or of the edits. It returns those that have changed. */
export function createEditFollower(): (text: Text, edits: LineEdit[]) => PlacedEdit[] {
  let placements: Placement[] | undefined;
  return (text, edits) => {
    const before = placements;
    const lines = knownLines(text);
    placements = placeEdits(before ?? [], edits, {
      text,
      lang: edits[0]?.lang ?? '',
      now: performance.now() - text.offset,
      lookForMs: before ? LOOK_FOR_MS : 0,
      views: () => [lines],
      oldest: text.lines[0]?.places[0] ?? 0,
    });
    const known = editsIn(before ?? []);
    // After a restart, the journal knows more of an edit whose line has gone than the settings do.
    return editsIn(placements).filter((edit) =>
      before ? !known.includes(edit) : lines.some((line) => covered(line, edit)),
    );
  };
}
