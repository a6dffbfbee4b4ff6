// Timed play. The settings only hold where it started: each page works out from its script what is due.
import { sameJson } from '../../base/json';
import { createValue, mapValue, type Observable, observe, stopAll, switchValue } from '../../base/observable';
import type { Cue, CueOnAir, Settings } from '../../settings/schema';
import { countUpToRank, rankAt, type Script } from '../../settings/script';

/** More cues than this at once are a fault of the file. */
const MOST_AT_ONCE = 4;
/** No timer runs for longer than this, since the clock may be corrected meanwhile. */
const LONGEST_WAIT_MS = 1000;
/** How long the cue that a play starts from stays, while the script is on its way. */
const LOADING_MS = 2000;

type Play = NonNullable<CueOnAir['play']>;

/** What the settings hold of a cue. */
export const toShownCue = ({ texts, start, end }: Cue, n: number) => ({ texts, start, end, n });

export const isPlaying = (aired: CueOnAir | undefined) => aired?.play?.since !== undefined;

/** How far a play has got in its script, in milliseconds. */
export const findPlayPosition = ({ at, since }: Play, now: number) =>
  at + (since === undefined ? 0 : now - since);

/** What a play, running or paused, has on air at `now`. It stops after its last cue, and with its script. */
export function advancePlay(aired: CueOnAir, script: Script | null, now: number): CueOnAir {
  if (!aired.play) return aired;
  const stoppedPlay = { ...aired, shown: [], play: undefined };
  if (script?.id !== aired.script) return stoppedPlay;
  const position = findPlayPosition(aired.play, now);
  const { cleared = Number.NEGATIVE_INFINITY } = aired.play;
  if (script.cues.every(({ end = 0 }) => end <= position))
    return { ...stoppedPlay, n: rankAt(script.cues, script.cues.length - 1) };
  const begunCues = script.cues.filter(({ start = 0 }) => start <= position);
  const shown = begunCues.flatMap((cue, index) =>
    position < (cue.end ?? 0) && (cue.start ?? 0) > cleared ? toShownCue(cue, rankAt(begunCues, index)) : [],
  );
  return { ...aired, n: rankAt(begunCues, begunCues.length - 1), shown: shown.slice(-MOST_AT_ONCE) };
}

/** What is on air at `now`. */
export const findAiredCue = (aired: CueOnAir, script: Script | null, now: number) =>
  isPlaying(aired) ? advancePlay(aired, script, now) : aired;

/** The cues that a running play has begun by `now`, each alone on air, with the times at which it starts and ends. */
export function listPlayedCues(aired: CueOnAir | undefined, script: Script | null, now: number) {
  const { at = 0, since, cleared = Number.NEGATIVE_INFINITY } = aired?.play ?? {};
  if (!aired || since === undefined || aired.script !== script?.id) return [];
  return script.cues.flatMap(({ start = 0, end = 0, texts }, index) => {
    const from = since + start - at;
    const to = since + end - at;
    if (start < at || start <= cleared || from > now) return [];
    return { aired: { ...aired, shown: [{ texts, n: rankAt(script.cues, index) }] }, from, to };
  });
}

function msToNextChange({ n, shown, play }: CueOnAir, script: Script | null, now: number): number {
  const changes = [script?.cues[countUpToRank(script.cues, n)]?.start, ...shown.map(({ end }) => end)];
  const waits = changes.flatMap((time) =>
    time === undefined || !play ? [] : time - findPlayPosition(play, now),
  );
  return Math.max(1, Math.ceil(Math.min(LONGEST_WAIT_MS, ...waits)));
}

/** The settings, with `show.cue` moving as a play does. `script` is `undefined` until loaded, and only followed during a play. */
export function followPlay<T extends Settings | null>(
  settings: Observable<T>,
  script: Observable<Script | null | undefined>,
  now: () => number,
): Observable<T> {
  const scriptDuringPlay = switchValue(
    mapValue(settings, (each) => (isPlaying(each?.show.cue) ? script : undefined)),
  );
  return createValue<T>(settings.get(), (set) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let last: { stored: T; aired?: CueOnAir } | undefined;

    /** Also sets the timer for the next change. */
    function findDue(aired: CueOnAir): CueOnAir {
      const loadedScript = script.get();
      const time = now();
      if (loadedScript === undefined) {
        const shown = last?.aired?.turn === aired.turn ? last.aired.shown : [];
        timer = setTimeout(() => publish({ ...aired, shown: [] }), LOADING_MS);
        return { ...aired, shown };
      }
      const next = advancePlay(aired, loadedScript, time);
      if (next.play) timer = setTimeout(update, msToNextChange(next, loadedScript, time));
      return next;
    }

    function publish(aired: CueOnAir | undefined) {
      const stored = settings.get();
      if (last?.stored === stored && sameJson(last.aired, aired)) return;
      last = { stored, aired };
      set(stored && aired !== stored.show.cue ? { ...stored, show: { ...stored.show, cue: aired } } : stored);
    }

    function update() {
      clearTimeout(timer);
      const aired = settings.get()?.show.cue;
      publish(aired && isPlaying(aired) ? findDue(aired) : aired);
    }

    const stops = [scriptDuringPlay.subscribe(update), observe(settings, update)];
    return () => {
      stopAll(stops);
      clearTimeout(timer);
    };
  });
}
