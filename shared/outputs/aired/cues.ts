// Brings the record's cues up to what is on air.
import { sameJson } from '../../base/json';
import type { CueOnAir, Settings } from '../../settings/schema';
import type { Script } from '../../settings/script';
import { correctRows } from '../../show/glossary/glossary';
import { findOwnColumn, listColumnCues } from '../../show/script/cues';
import { listPlayedCues } from '../../show/script/play';
import { isOffAir } from '../../show/timing/covers';
import { type AiredLine, buildWording, findLastTime, type RecordStep } from './record';

type Cue = ReturnType<typeof listColumnCues>[number];

const isShowing = ({ cue, end }: AiredLine) => cue !== undefined && end === undefined;

function recordCue({ id, n, text }: Cue, step: RecordStep, known?: AiredLine): AiredLine {
  const [corrected = ''] = correctRows([text], step.corrector);
  const line = known ?? { id: step.newId(), time: step.now, clear: step.clear, cue: { id, n } };
  const updated = { ...line, ...buildWording(known, text, corrected) };
  return known && sameJson(known, updated) ? known : updated;
}

/** What « Précédent » takes back: the last cues, down to the one that it shows again. */
function listTakenBack(lines: AiredLine[], n: number): AiredLine[] {
  const takenBack: AiredLine[] = [];
  let laterRank = Number.POSITIVE_INFINITY;
  for (const line of lines.filter(({ text, hasLeft }) => text && !hasLeft).reverse()) {
    if (!line.cue || line.cue.n < n || line.cue.n >= laterRank) break;
    takenBack.push(line);
    laterRank = line.cue.n;
  }
  return takenBack;
}

const listCues = (aired: CueOnAir | undefined, lang: string) =>
  aired ? listColumnCues(aired, findOwnColumn(aired, lang)) : [];

export function withCues(
  previous: AiredLine[],
  settings: Settings,
  lang: string,
  step: RecordStep,
): AiredLine[] {
  const { cue: aired } = settings.show;
  if (!aired && !previous.some(isShowing)) return previous;
  const shownCues = isOffAir(settings) ? [] : listCues(aired, lang);
  const lines = previous.map((line) => {
    if (!isShowing(line)) return line;
    const cue = shownCues.find(({ id }) => id === line.cue?.id);
    return cue ? recordCue(cue, step, line) : { ...line, end: step.now };
  });
  const newCues = shownCues.filter(({ id }) => !lines.some((line) => isShowing(line) && line.cue?.id === id));
  const takenBack = aired?.back && isNewShowing(previous, aired) ? listTakenBack(lines, aired.n) : [];
  // A cue that is back after a hide is twice in subtitle files, and once on the phones.
  const leavesPhones = (line: AiredLine) =>
    takenBack.includes(line) || newCues.some(({ id }) => id === line.cue?.id);
  return [
    ...lines.map((line) => (leavesPhones(line) && !line.hasLeft ? { ...line, hasLeft: true } : line)),
    ...newCues.map((cue) => recordCue(cue, step)),
  ];
}

/** Whether the record has nothing yet of this showing of a cue. */
const isNewShowing = (lines: AiredLine[], { turn }: CueOnAir) =>
  !lines.some(({ cue }) => cue?.id.startsWith(`cue:${turn}:`));

/**
 * Adds the cues that overlays have played while the server was stopped. `settings` are the stored ones, which hold
 * the play's start.
 */
export function withPlayedCues(
  previous: AiredLine[],
  settings: Settings,
  script: Script | null,
  lang: string,
  step: RecordStep,
) {
  if (isOffAir(settings)) return previous;
  let lines = previous;
  for (const { aired, from, to } of listPlayedCues(settings.show.cue, script, step.now)) {
    const [cue] = listCues(aired, lang);
    if (!cue) continue;
    const end = to <= step.now ? to : undefined;
    if (lines.some((line) => line.cue?.id === cue.id))
      lines = lines.map((line) => (isShowing(line) && line.cue?.id === cue.id ? { ...line, end } : line));
    else if (from >= findLastTime(lines))
      lines = [...lines, { ...recordCue(cue, { ...step, now: from }), end }];
  }
  return lines;
}
