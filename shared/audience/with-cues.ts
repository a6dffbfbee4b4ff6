// On a phone, cues join the past like any other line, in the place of the live text that they replaced.
import { LIMITS } from '../limits';
import { lastOf } from '../lists';
import { columnOf, cueLines, cuesIn } from '../script/shown';
import type { Aired } from '../settings/schema';
import type { Corrector } from '../show/glossary';
import type { Selection, ShownLine } from '../show/selection';

/** The cues that were shown between two spells of live text. */
interface Stretch {
  script: string;
  /** The live lines that were there as it began. */
  before: Set<string>;
  /** Once it has ended, those that had come meanwhile. The last is left out: it is the present. */
  replaced?: Set<string>;
  cues: ReturnType<typeof cuesIn>;
}

/** Going back takes off what came after: the operator had gone too far. */
function noteCues(stretch: Stretch, aired: Aired, column: number) {
  for (const cue of cuesIn(aired, column)) {
    const index = stretch.cues.findIndex(({ id }) => id === cue.id);
    if (index >= 0) stretch.cues[index] = cue;
    else stretch.cues = [...stretch.cues.filter(({ n }) => n < cue.n).slice(1 - LIMITS.keptLines), cue];
  }
}

/** `linesOf` gives a stretch's lines. */
function merged(live: ShownLine[], stretches: Stretch[], linesOf: (stretch: Stretch) => ShownLine[]) {
  const all: ShownLine[] = [];
  let rest = live;
  for (const stretch of stretches) {
    const { before, replaced } = stretch;
    all.push(...rest.filter(({ id }) => before.has(id)).map((line) => ({ ...line, open: false })));
    all.push(...linesOf(stretch));
    rest = replaced ? rest.filter(({ id }) => !before.has(id) && !replaced.has(id)) : [];
  }
  return [...all, ...rest].slice(-LIMITS.keptLines);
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

  return (passage, corrector, settings) => {
    const { cue, cleared, message } = settings.show;
    const live = select(passage, corrector, settings);
    const ids = live.map(({ id }) => id);
    if (cleared?.id !== clear) [stretches, clear] = [[], cleared?.id];
    const column = cue ? Math.max(columnOf(cue.languages, lang), cue.languages.indexOf('')) : -1;
    const script = column >= 0 ? cue?.script : undefined;

    let stretch = lastOf(stretches);
    if (stretch && !stretch.replaced && stretch.script !== script) {
      const { before } = stretch;
      stretch.replaced = new Set(ids.slice(0, script ? undefined : -1).filter((id) => !before.has(id)));
    }
    if (cue && script !== undefined) {
      if (!stretch || stretch.replaced) {
        stretch = { script, before: new Set(ids), cues: [] };
        stretches = [...stretches.slice(1 - LIMITS.keptLines), stretch];
      }
      // A cue that is stepped over out of sight has not been given to the audience.
      if (!settings.hideSubtitles && !message?.trim()) noteCues(stretch, cue, column);
    }
    return merged(live, stretches, ({ cues }) => cues.flatMap((each) => linesOf(each, corrector)));
  };
}
