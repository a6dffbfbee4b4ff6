// Brings the record's cues up to what is on air.
import { sameJson } from '../../base/json';
import type { Aired, Settings } from '../../settings/schema';
import type { Script } from '../../settings/script';
import { correctRows } from '../../show/glossary/glossary';
import { cuesIn, findOwnColumn } from '../../show/script/cues';
import { listPlayed } from '../../show/script/play';
import { isOffAir } from '../../show/timing/covers';
import { type AiredLine, findLastTime, reword, type Step } from './record';

type Cue = ReturnType<typeof cuesIn>[number];

const isShowing = ({ cue, end }: AiredLine) => cue !== undefined && end === undefined;

function record({ id, n, text }: Cue, step: Step, known?: AiredLine): AiredLine {
  const [corrected = ''] = correctRows([text], step.corrector);
  const line = known ?? { id: step.newId(), time: step.now, clear: step.clear, cue: { id, n } };
  const updated = { ...line, ...reword(known, text, corrected) };
  return known && sameJson(known, updated) ? known : updated;
}

/** What « Précédent » takes back: the last cues, down to the one that it shows again. */
function listTakenBack(lines: AiredLine[], n: number): AiredLine[] {
  const taken: AiredLine[] = [];
  let above = Number.POSITIVE_INFINITY;
  for (const line of lines.filter(({ text, hasLeft }) => text && !hasLeft).reverse()) {
    if (!line.cue || line.cue.n < n || line.cue.n >= above) break;
    taken.push(line);
    above = line.cue.n;
  }
  return taken;
}

const listCues = (aired: Aired | undefined, lang: string) =>
  aired ? cuesIn(aired, findOwnColumn(aired, lang)) : [];

export function withCues(before: AiredLine[], settings: Settings, lang: string, step: Step): AiredLine[] {
  const { cue: aired } = settings.show;
  if (!aired && !before.some(isShowing)) return before;
  const shown = isOffAir(settings) ? [] : listCues(aired, lang);
  const lines = before.map((line) => {
    if (!isShowing(line)) return line;
    const cue = shown.find(({ id }) => id === line.cue?.id);
    return cue ? record(cue, step, line) : { ...line, end: step.now };
  });
  const added = shown.filter(({ id }) => !lines.some((line) => isShowing(line) && line.cue?.id === id));
  const takenBack = aired?.back && isNewStep(before, aired) ? listTakenBack(lines, aired.n) : [];
  // A cue that is back after a hide is twice in the files, and once on the phones.
  const leaves = (line: AiredLine) => takenBack.includes(line) || added.some(({ id }) => id === line.cue?.id);
  return [
    ...lines.map((line) => (leaves(line) && !line.hasLeft ? { ...line, hasLeft: true } : line)),
    ...added.map((cue) => record(cue, step)),
  ];
}

/** Whether the record has nothing yet of this showing of a cue. */
const isNewStep = (lines: AiredLine[], { turn }: Aired) =>
  !lines.some(({ cue }) => cue?.id.startsWith(`cue:${turn}:`));

/** Overlays play on while the server is stopped. `settings` are the stored ones, which hold the play's start. */
export function withPlayed(
  before: AiredLine[],
  settings: Settings,
  script: Script | null,
  lang: string,
  step: Step,
) {
  let lines = before;
  for (const { aired, from, to } of isOffAir(settings)
    ? []
    : listPlayed(settings.show.cue, script, step.now)) {
    const [cue] = listCues(aired, lang);
    const end = to <= step.now ? to : undefined;
    if (!cue) continue;
    if (lines.some((line) => line.cue?.id === cue.id))
      lines = lines.map((line) => (isShowing(line) && line.cue?.id === cue.id ? { ...line, end } : line));
    else if (from >= findLastTime(lines)) lines = [...lines, { ...record(cue, { ...step, now: from }), end }];
  }
  return lines;
}
