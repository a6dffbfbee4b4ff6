// Hands captions to OBS, one at a time, and says whether they are going out.
import { createOutageLog, describeError } from '../../base/failure';
import { createValue, type Observable, stopAll } from '../../base/observable';
import { getObsErrorCode, type ObsLink } from '../../link/obs/link';
import { readStreamProfile, type StreamProfile } from '../../link/obs/profile';
import { type CaptionState, isSending } from '../../link/reports/report';
import type { Caption } from './captions';
import { createDelayLine } from './delay-line';

const CHECK_MS = 1000;
const NOT_STREAMING_CODE = 501;
/** How far apart two senders may come to the same caption. */
export const HANDOVER_MS = 3000;

/** Since when the captions are this sender's, as `performance.now()`; `null` while they are another's. */
export type Turn = Observable<number | null>;

/** The turn of a sender that has no rival. */
export const PERMANENT_TURN: Turn = createValue(Number.NEGATIVE_INFINITY);

/** Senders do not read the text at the same instant, so they tell one another what has gone out. */
export interface Relay {
  tell(text: string): void;
  /** The last rows that others sent, until this one tells its own. */
  listHeardRows(): string[];
}

/** The sender runs for as long as its `state` has a subscriber. */
export function createSender(obs: ObsLink, captions: Observable<Caption>, turn: Turn, relay?: Relay) {
  const log = createOutageLog('Erreur d’envoi des sous-titres codés');
  let lastSent: Caption | undefined;
  /** The profile is read once for each stream, since OBS only applies it as a stream starts. */
  let profile: StreamProfile | undefined;
  let isRunning = false;
  let isQueued = false;
  /** Calls to OBS go through a queue, or they could overtake one another. */
  let queue = Promise.resolve();
  const delayLine = createDelayLine(captions, () => profile?.delayMs ?? 0, update);

  const isHeard = (row: string) => relay?.listHeardRows().includes(row) === true;

  function send(caption: Caption) {
    // The operator may have removed these words while Stream Delay held them.
    const text = caption.isRemoved?.() ? '' : caption.text;
    const [first = '', second] = text.split('\n');
    const hasOnlyFirstRowGone = second !== undefined && isHeard(first) && !isHeard(second);
    const captionText = hasOnlyFirstRowGone ? second : text;
    relay?.tell(text);
    return obs.call('SendStreamCaption', { captionText });
  }

  /** Around a handover, only what the other sender told counts: it may have closed before it came to this caption. */
  function wasSentByOther({ text, at }: Caption, since: number): boolean {
    const dueAt = at + (profile?.delayMs ?? 0);
    if (Math.abs(dueAt - since) > HANDOVER_MS) return dueAt < since;
    return text.split('\n').every(isHeard);
  }

  async function sendDueCaption(): Promise<CaptionState | undefined> {
    const since = turn.get();
    if (since === null) return 'standby';
    if (obs.state.get() === 'connecting') return undefined;
    if (obs.state.get() !== 'connected') return 'noLink';
    if (!isSending(state.get()) || lastSent === delayLine.findDue()) {
      const { outputActive, outputReconnecting } = await obs.call('GetStreamStatus');
      if (!outputActive || outputReconnecting) return 'notStreaming';
    }
    profile ??= await readStreamProfile(obs);
    const caption = delayLine.findDue();
    if (caption && caption !== lastSent && !wasSentByOther(caption, since) && isRunning) await send(caption);
    lastSent = caption;
    log.recover('sous-titres codés');
    return profile.mayDropCaptions ? 'encoder' : 'sending';
  }

  function describeFailure(error: unknown): CaptionState {
    if (getObsErrorCode(error) === undefined) return 'noLink';
    if (getObsErrorCode(error) === NOT_STREAMING_CODE) return 'notStreaming';
    log.fail(describeError(error));
    return 'refused';
  }

  function update() {
    if (isQueued) return;
    isQueued = true;
    queue = queue.then(async () => {
      isQueued = false;
      const next = isRunning ? await sendDueCaption().catch(describeFailure) : undefined;
      // The next stream starts with nothing on it.
      if (next === 'notStreaming') lastSent = undefined;
      if (!isSending(next)) profile = undefined;
      state.set(next);
    });
  }

  /** Sends an empty caption, since the last one stays for as long as nothing replaces it. */
  async function clear() {
    if (turn.get() !== null) await obs.call('SendStreamCaption', { captionText: '' }).catch(() => {});
    lastSent = undefined;
  }

  const state = createValue<CaptionState | undefined>(undefined, () => {
    isRunning = true;
    const timer = setInterval(update, CHECK_MS);
    const stopCaptions = delayLine.start();
    const stops = [turn.subscribe(update), obs.state.subscribe(update), obs.on('StreamStateChanged', update)];
    update();
    return () => {
      isRunning = false;
      clearInterval(timer);
      stopCaptions();
      queue = queue.then(clear).then(() => stopAll(stops));
    };
  });

  return { state, clear };
}
