// When OBS was recording, and into which file. Its events carry no time, so they are timed as they come.
import * as v from 'valibot';
import { describeError } from '../../../shared/base/failure';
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

/** `C:\Videos\show.mkv` gives `show`. */
const toVideoName = (path: unknown) =>
  typeof path === 'string' ? path.replace(/^.*[\\/]|\.\w{2,5}$/gs, '') : '';
/** Where a segment ends in the video. */
const findVideoEnd = (segment?: Segment) => (segment ? segment.at + segment.to - segment.from : 0);

/** OBS is on another recording if that began after the last known segment, or is shorter than the known video. */
const isAnotherRecording = (lastSegment: Segment, startedAt: number, durationMs: number) =>
  startedAt > lastSegment.to + BEHIND_MS || durationMs < findVideoEnd(lastSegment) - BEHIND_MS;

export async function followRecordings(
  path: string,
  link: ObsLink,
  state: Observable<ObsState | null>,
  data: Data,
) {
  const file = await openDataFile(path, v.array(recordingSchema), [], data.notify);
  const recordings = structuredClone(file.get());
  /** The segment that is being recorded, while the link is up. */
  let running: Segment | undefined;
  /** Counts the starts and stops, to tell whether one has come while OBS was being asked for its state. */
  let eventCount = 0;
  let splitsUnseen = false;
  const checkSplits = () =>
    splitsSilently(link).then(
      (splits) => {
        splitsUnseen = splits;
      },
      () => {},
    );

  const findOpenRecording = () => (recordings.at(-1)?.open ? recordings.at(-1) : undefined);

  function extendRunning() {
    if (running) running.to = Date.now();
  }

  async function save() {
    extendRunning();
    if (recordings.length === 0) return;
    await file
      .update(() => structuredClone(recordings))
      .catch((error) => data.notify(`Les enregistrements d’OBS ne sont pas notés : ${describeError(error)}`));
  }

  function pause() {
    extendRunning();
    running = undefined;
  }

  function resume(from = Date.now()) {
    const { segments } = findOpenRecording() ?? {};
    if (!segments || running) return;
    running = { from, to: Date.now(), at: findVideoEnd(segments.at(-1)) };
    segments.push(running);
  }

  function stop() {
    pause();
    const recording = findOpenRecording();
    if (recording) recording.open = false;
  }

  function start(name: string, from?: number) {
    stop();
    recordings.push({ name, segments: [], open: true });
    resume(from);
  }

  /** While the link was down, OBS may have started, paused or stopped. A pause is taken to have come first. */
  async function catchUp() {
    const countAtCall = eventCount;
    const { outputActive, outputPaused, outputDuration } = await link.call('GetRecordStatus');
    if (eventCount !== countAtCall) return;
    const lastSegment = findOpenRecording()?.segments.at(-1);
    const startedAt = Date.now() - outputDuration;
    if (!outputActive && !outputPaused) stop();
    else if (!lastSegment || isAnotherRecording(lastSegment, startedAt, outputDuration)) start('', startedAt);
    else resume(Math.max(lastSegment.to, Math.min(Date.now(), startedAt + findVideoEnd(lastSegment))));
    if (outputPaused) pause();
  }

  link.on('RecordStateChanged', ({ outputState, outputPath }) => {
    const change = outputState.replace('OBS_WEBSOCKET_OUTPUT_', '');
    const recording = findOpenRecording();
    if (change === 'STARTED') start(toVideoName(outputPath));
    else if (change === 'RESUMED') resume();
    else if (change === 'PAUSED' || change === 'STOPPING') pause();
    else if (change === 'STOPPED' && recording) {
      recording.name ||= toVideoName(outputPath);
      stop();
    }
    if (change === 'STARTED' || change === 'STOPPED') eventCount++;
    if (change === 'STARTED') void checkSplits();
    void save();
  });
  // OBS can split a long recording into several files.
  link.on('RecordFileChanged', ({ newOutputPath }) => {
    start(toVideoName(newOutputPath));
    void save();
  });
  observe(state, (linkState) => {
    if (linkState === 'connected')
      catchUp()
        .then(save, () => {})
        .then(checkSplits);
    else if (running) {
      pause();
      void save();
    }
  });
  setInterval(() => {
    if (running) void save();
  }, SAVE_MS);

  return {
    save,
    /** Whether OBS cuts its recordings into files without saying so. */
    splitsUnseen: () => splitsUnseen,
    /** The recordings that ran between two times, oldest first. */
    listBetween(from: number, to: number): Recording[] {
      extendRunning();
      const overlaps = ({ segments }: Recording) =>
        (segments[0]?.from ?? to) < to && (segments.at(-1)?.to ?? from) >= from;
      return structuredClone(recordings.filter(overlaps));
    },
  };
}
