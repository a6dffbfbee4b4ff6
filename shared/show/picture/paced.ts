// The last stage of one language under `extras.pace`: it hands the lines to a pacer.
import { wasFound } from '../../lines/tracker';
import type { Corrector } from '../glossary/glossary';
import { createPacer } from '../pace/pacer';
import type { Ruler } from '../pace/ruler';
import type { Passage } from './language-track';
import { lastCorrected, type ShownLine, shownLine } from './selection';

export interface PacedSelection {
  /** When it showed its last word; infinite while more is waiting. */
  shownAt(): number;
  select(
    passage: Passage,
    corrector: Corrector,
    ruler: Ruler,
    pace: number,
  ): { lines: ShownLine[]; stableForMs: number; lateMs: number };
}

/** It starts from the present: the text that it first finds counts as read. */
export function createPacedSelection(lang: string): PacedSelection {
  let pacer = createPacer();
  /** The last place that the screen was emptied up to; absent until there is text. */
  let cut: number | undefined;
  let formerRuler: Ruler | undefined;
  let onScreen: string[] = [];
  const shownAt = () => pacer.shownAt(performance.now());

  return {
    shownAt,

    select(passage, corrector, ruler, pace) {
      // A new look may have room for rows that had left.
      const starts = cut === undefined || (ruler !== formerRuler && shownAt() < Number.POSITIVE_INFINITY);
      // What is left after a clear or a silence is not to be mistaken for what was there.
      if (starts || cut !== passage.cut) pacer = createPacer();
      cut = passage.cut;
      formerRuler = ruler;

      const due = passage.lines.slice(pacer.passed(passage.lines.map(({ id }) => String(id))));
      const ids = new Set(due.map(({ id }) => id));
      // The screen does not go back for an edit to a line that it has passed.
      const top = due.findIndex(({ id }) => onScreen.includes(String(id)));
      const passed = due
        .slice(0, Math.max(0, top))
        .filter(passage.isEdited)
        .map(({ id }) => id);
      const offers = lastCorrected(passage, Math.max(1, due.length), corrector)
        .filter(({ id }) => ids.has(id))
        .map((line) => {
          const { id, text, open, grows, over } = line;
          return {
            id: String(id),
            text,
            open,
            grows,
            over,
            old: starts || wasFound(line) || passed.includes(id),
          };
        });
      const { lines, ...timing } = pacer.update(offers, ruler, pace, performance.now());
      onScreen = lines.map(({ offer }) => offer.id);
      return {
        ...timing,
        lines: lines.map(({ offer, rows }) => ({
          ...shownLine(offer.id, offer.text, lang),
          text: rows
            .map(({ text }) => text)
            .join('')
            .trimEnd(),
          rows,
        })),
      };
    },
  };
}
