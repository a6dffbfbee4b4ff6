// On a phone, cues join the past like any other line, in the place of the live text that they replaced.
import { LIMITS } from '../../base/limits';
import { lastOf } from '../../base/lists';
import { countUpTo, lastPlaceOf, onlyFirst, withoutFirst } from '../../lines/line';
import type { Text } from '../../lines/text';
import type { Aired, Settings } from '../../settings/schema';
import type { Passing } from '../../show/drafts/drafts';
import type { Corrector } from '../../show/glossary/glossary';
import type { Selection, ShownLine } from '../../show/picture/selection';
import { columnOf, cueLines, cuesIn } from '../../show/script/cues';

/** The recogniser is late: a line that ends within so many words under a cue was said before it. */
const LATE_WORDS = 6;
/** The live text resumes at the present: its last line, or so many words of it. */
const PRESENT_WORDS = 20;

/** The cues that were shown between two spells of live text. */
interface Stretch {
  script: string;
  /** The live words that it replaced are those after the place `from`, up to `to`. Each is set once it is known. */
  from?: number;
  to?: number;
  cues: ReturnType<typeof cuesIn>;
}

const END = Number.POSITIVE_INFINITY;
/** Closes the list, for the live text that follows the last stretch. */
const LIVE: Stretch = { script: '', cues: [] };

/** Going back takes off what came after: the operator had gone too far. */
function noteCues(stretch: Stretch, aired: Aired, column: number) {
  for (const cue of cuesIn(aired, column)) {
    const index = stretch.cues.findIndex(({ id }) => id === cue.id);
    if (index >= 0) stretch.cues[index] = cue;
    else stretch.cues = [...stretch.cues.filter(({ n }) => n < cue.n).slice(1 - LIMITS.keptLines), cue];
  }
}

/** The live words after one place, up to another. */
function between(lines: Passing[], after: number, upTo: number): Passing[] {
  return lines.flatMap((line) => {
    const [start, end] = [countUpTo(line, after), countUpTo(line, upTo)];
    if (start >= end) return [];
    const isWhole = end === line.places.length || (!line.open && line.places.length - end <= LATE_WORDS);
    const head = isWhole ? [line] : onlyFirst({ ...line, open: false, unfinished: undefined }, end);
    return head.flatMap((each) => withoutFirst(each, start));
  });
}

/** A reader whose language the script lacks keeps the live text. */
export function withCues(select: Selection, lang: string): Selection {
  let stretches: Stretch[] = [];
  let clear: string | undefined;
  const corrected = new WeakMap<object, { by: Corrector; lines: ShownLine[] }>();

  function linesOf(cue: Stretch['cues'][number], by: Corrector): ShownLine[] {
    const known = corrected.get(cue);
    const lines = known?.by === by ? known.lines : cueLines(cue, by);
    corrected.set(cue, { by, lines });
    return lines;
  }

  function follow({ show: { cue, cleared, message }, hideSubtitles }: Settings, written?: Text) {
    if (cleared?.id !== clear) [stretches, clear] = [[], cleared?.id];
    const column = cue ? Math.max(columnOf(cue.languages, lang), cue.languages.indexOf('')) : -1;
    const script = column >= 0 ? cue?.script : undefined;
    let stretch = lastOf(stretches);
    if (stretch && stretch.to === undefined && stretch.script !== script) {
      const [present] = (script ? [] : lastOf(written?.lines ?? [])?.places.slice(-PRESENT_WORDS)) ?? [];
      stretch.from ??= 0;
      stretch.to = Math.max(stretch.from, present === undefined ? (written?.lastPlace ?? 0) : present - 1);
    }
    if (!cue || script === undefined) return;
    if (!stretch || stretch.to !== undefined) {
      stretch = { script, cues: [] };
      stretches = [...stretches.slice(1 - LIMITS.keptLines), stretch];
    }
    stretch.from ??= written?.lastPlace;
    // A cue that is stepped over out of sight has not been given to the audience.
    if (!hideSubtitles && !message?.trim()) noteCues(stretch, cue, column);
  }

  return (passage, corrector, settings) => {
    follow(settings, passage.written);
    if (stretches.length === 0) return select(passage, corrector, settings);
    const all: ShownLine[] = [];
    const ids = new Set<string>();
    let after = 0;
    for (const { from = END, to = END, cues } of [...stretches, LIVE]) {
      const lines = between(passage.lines, after, from);
      // A line that ran through a stretch is in two parts.
      for (const line of select({ ...passage, lines }, corrector, settings))
        all.push(ids.size < ids.add(line.id).size ? line : { ...line, id: `${line.id}+${after}` });
      all.push(...cues.flatMap((cue) => linesOf(cue, corrector)));
      after = Math.max(to, lastPlaceOf(lines));
    }
    return all.slice(-LIMITS.keptLines);
  };
}
