// When OBS was recording, and into which file. Its events carry no time, so they are timed as they come.
import * as v from 'valibot';
import { causeOf } from '../../../shared/base/failure';
import { type Observable, observe } from '../../../shared/base/observable';
import type { ObsLink, ObsState } from '../../../shared/link/obs/link';
import { splitsSilently } from '../../../shared/link/obs/profile';
import type { Data } from '../../storage/data';
import { openDataFile } from '../../storage/data-file';
import type { Segment } from './clocks';

/** After a crash, a recording is known to have lasted until the last of these saves. */
const SAVE_MS = 30_000;
/** OBS counts the frames that it has written, so it is a little behind the clock. */
const BEHIND_MS = 3000;

const recordingSchema = v.object({
  /** The video's name, with no folder and no extension; empty until OBS has given it. */
  name: v.string(),
  segments: v.array(v.object({ from: v.number(), to: v.number(), at: v.number() })),
  /** Set until it is known to have stopped. */
  open: v.boolean(),
});

export type Recording = v.InferOutput<typeof recordingSchema>;
export type Recordings = Awaited<ReturnType<typeof followRecordings>>;

const nameOf = (path: unknown) => (typeof path === 'string' ? path.replace(/^.*[\\/]|\.\w{2,5}$/gs, '') : '');
const endOf = (segment?: Segment) => (segment ? segment.at + segment.to - segment.from : 0);

export async function followRecordings(
  path: string,
  link: ObsLink,
  state: Observable<ObsState | null>,
  data: Data,
) {
  const file = await openDataFile(path, v.array(recordingSchema), [], data.notify);
  const all = structuredClone(file.get());
  /** The segment that is being recorded, while the link is up. */
  let running: Segment | undefined;
  let events = 0;
  let splitsUnseen = false;
  const checkSplits = () =>
    splitsSilently(link).then(
      (splits) => {
        splitsUnseen = splits;
      },
      () => {},
    );

  const current = () => (all.at(-1)?.open ? all.at(-1) : undefined);

  function extend() {
    if (running) running.to = Date.now();
  }

  async function save() {
    extend();
    if (all.length === 0) return;
    await file
      .update(() => structuredClone(all))
      .catch((error) => data.notify(`Les enregistrements d’OBS ne sont pas notés : ${causeOf(error)}`));
  }

  function pause() {
    extend();
    running = undefined;
  }

  function resume(from = Date.now()) {
    const { segments } = current() ?? {};
    if (!segments || running) return;
    running = { from, to: Date.now(), at: endOf(segments.at(-1)) };
    segments.push(running);
  }

  function stop() {
    pause();
    const recording = current();
    if (recording) recording.open = false;
  }

  function start(name: string, from?: number) {
    stop();
    all.push({ name, segments: [], open: true });
    resume(from);
  }

  /** While the link was down, OBS may have started, paused or stopped. A pause is taken to have come first. */
  async function catchUp() {
    const before = events;
    const { outputActive, outputPaused, outputDuration } = await link.call('GetRecordStatus');
    if (events !== before) return;
    const [last, began] = [current()?.segments.at(-1), Date.now() - outputDuration];
    if (!outputActive && !outputPaused) stop();
    else if (!last || began > last.to + BEHIND_MS || outputDuration < endOf(last) - BEHIND_MS)
      start('', began);
    else resume(Math.max(last.to, Math.min(Date.now(), began + endOf(last))));
    if (outputPaused) pause();
  }

  link.on('RecordStateChanged', ({ outputState, outputPath }) => {
    const change = outputState.replace('OBS_WEBSOCKET_OUTPUT_', '');
    const recording = current();
    if (change === 'STARTED') start(nameOf(outputPath));
    else if (change === 'RESUMED') resume();
    else if (change === 'PAUSED' || change === 'STOPPING') pause();
    else if (change === 'STOPPED' && recording) {
      recording.name ||= nameOf(outputPath);
      stop();
    }
    if (change === 'STARTED' || change === 'STOPPED') events++;
    if (change === 'STARTED') void checkSplits();
    void save();
  });
  // OBS can split a long recording into several files.
  link.on('RecordFileChanged', ({ newOutputPath }) => {
    start(nameOf(newOutputPath));
    void save();
  });
  observe(state, (now) => {
    if (now === 'connected')
      catchUp()
        .then(save, () => {})
        .then(checkSplits);
    else if (running) {
      pause();
      void save();
    }
  });
  setInterval(() => running && save(), SAVE_MS);

  return {
    save,
    /** Whether OBS cuts its recordings into files without saying so. */
    splitsUnseen: () => splitsUnseen,
    /** Those that ran between two times, oldest first. */
    between(from: number, to: number): Recording[] {
      extend();
      const overlaps = ({ segments }: Recording) =>
        (segments[0]?.from ?? to) < to && (segments.at(-1)?.to ?? from) >= from;
      return structuredClone(all.filter(overlaps));
    },
  };
}
