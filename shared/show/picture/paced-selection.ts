// The last stage of one language under `extras.pace`: it hands the lines to a pacer.
import { wasInFirstRead } from '../../lines/tracker';
import type { Corrector } from '../glossary/glossary';
import { createPacer, type PacedRow } from '../pace/pacer';
import type { Ruler } from '../pace/ruler';
import type { PacerLine } from '../pace/words';
import type { ReleasedText } from './language-track';
import { correctLastLines, type ShownLine, toShownLine } from './selection';

export interface PacedSelection {
  /** When it showed its last word; infinite while more is waiting. */
  shownAt(): number;
  select(
    released: ReleasedText,
    corrector: Corrector,
    ruler: Ruler,
    pace: number,
  ): { lines: ShownLine[]; stableForMs: number; lateMs: number };
}

const joinRows = (rows: PacedRow[]) =>
  rows
    .map(({ text }) => text)
    .join('')
    .trimEnd();

/** The selection starts from the present: the text that it first finds counts as read. */
export function createPacedSelection(lang: string): PacedSelection {
  let pacer = createPacer();
  let lastCut: number | undefined;
  let lastRuler: Ruler | undefined;
  let idsOnScreen: string[] = [];
  const shownAt = () => pacer.shownAt(performance.now());

  function listPacerLines(released: ReleasedText, corrector: Corrector, isAllOld: boolean): PacerLine[] {
    const dueLines = released.lines.slice(pacer.countDone(released.lines.map(({ id }) => String(id))));
    const dueIds = new Set(dueLines.map(({ id }) => id));
    // The screen does not go back for an edit to a line that it has passed.
    const top = dueLines.findIndex(({ id }) => idsOnScreen.includes(String(id)));
    const editedAbove = dueLines.slice(0, Math.max(0, top)).filter(released.isEdited);
    return correctLastLines(released, Math.max(1, dueLines.length), corrector)
      .filter(({ id }) => dueIds.has(id))
      .map((line) => {
        const { id, text, open, isGrowing, isOver } = line;
        const isOld = isAllOld || wasInFirstRead(line) || editedAbove.some((each) => each.id === id);
        return { id: String(id), text, open, isGrowing, isOver, isOld };
      });
  }

  return {
    shownAt,

    select(released, corrector, ruler, pace) {
      // A new look may have room for rows that had left, so the pacer starts afresh if all has been read.
      const startsAfresh =
        lastCut === undefined || (ruler !== lastRuler && shownAt() < Number.POSITIVE_INFINITY);
      // After a clear or a silence, the old pacer would take the remaining words for a rewording of its own.
      if (startsAfresh || lastCut !== released.cut) pacer = createPacer();
      lastCut = released.cut;
      lastRuler = ruler;

      const pacerLines = listPacerLines(released, corrector, startsAfresh);
      const { lines, ...timing } = pacer.update(pacerLines, ruler, pace, performance.now());
      idsOnScreen = lines.map(({ line }) => line.id);
      return {
        ...timing,
        lines: lines.map(({ line, rows }) => ({
          ...toShownLine(line.id, line.text, lang),
          text: joinRows(rows),
          rows,
        })),
      };
    },
  };
}
