// Hands captions to OBS, one at a time, and says whether they are going out.
import { causeOf, createOutageLog } from '../../base/failure';
import { createValue, type Observable, stopAll } from '../../base/observable';
import { type ObsLink, obsCode } from '../../link/obs/link';
import { readStreamProfile, type StreamProfile } from '../../link/obs/profile';
import { type CaptionState, isSending } from '../../link/reports/report';
import type { Caption } from './captions';
import { createDelayLine } from './delay-line';

const CHECK_MS = 1000;
const NOT_STREAMING = 501;
/** How far apart two senders may come to the same caption. */
export const HANDOVER_MS = 3000;

/** Since when the captions are this sender's, as `performance.now()`; `null` while they are another's. */
export type Turn = Observable<number | null>;

export const ALWAYS: Turn = createValue(Number.NEGATIVE_INFINITY);

/** Senders do not read the text at the same instant, so they tell one another what has gone out. */
export interface Relay {
  tell(text: string): void;
  /** The last rows that others sent, until this one tells its own. */
  heard(): string[];
}

/** It sends for as long as its state has a subscriber. */
export function createSender(obs: ObsLink, captions: Observable<Caption>, turn: Turn, relay?: Relay) {
  const log = createOutageLog('Erreur d’envoi des sous-titres codés');
  let sent: Caption | undefined;
  /** Read once for each stream: OBS applies it as that starts. */
  let profile: StreamProfile | undefined;
  const delayed = createDelayLine(captions, () => profile?.delayMs ?? 0, update);

  const isHeard = (row: string) => relay?.heard().includes(row) === true;

  function send(caption: Caption) {
    // Stream Delay has left the operator time to remove it.
    const text = caption.isRemoved?.() ? '' : caption.text;
    const [first = '', second] = text.split('\n');
    const captionText = second !== undefined && isHeard(first) && !isHeard(second) ? second : text;
    relay?.tell(text);
    return obs.call('SendStreamCaption', { captionText });
  }

  /** Around a handover, only the other's word counts: it may have closed before it came to this caption. */
  function wentOut({ text, at }: Caption, since: number): boolean {
    const dueAt = at + (profile?.delayMs ?? 0);
    if (Math.abs(dueAt - since) > HANDOVER_MS) return dueAt < since;
    return text.split('\n').every(isHeard);
  }

  async function attempt(): Promise<CaptionState | undefined> {
    const since = turn.get();
    if (since === null) return 'standby';
    if (obs.state.get() !== 'connected') return obs.state.get() === 'connecting' ? undefined : 'noLink';
    if (!isSending(state.get()) || sent === delayed.findDue()) {
      const { outputActive, outputReconnecting } = await obs.call('GetStreamStatus');
      if (!outputActive || outputReconnecting) return 'notStreaming';
    }
    profile ??= await readStreamProfile(obs);
    const caption = delayed.findDue();
    if (caption && caption !== sent && !wentOut(caption, since) && isRunning) await send(caption);
    sent = caption;
    log.recover('sous-titres codés');
    return profile.mayDropCaptions ? 'encoder' : 'sending';
  }

  function stateAfter(error: unknown): CaptionState {
    if (obsCode(error) === undefined) return 'noLink';
    if (obsCode(error) === NOT_STREAMING) return 'notStreaming';
    log.fail(causeOf(error));
    return 'refused';
  }

  let [isRunning, isQueued] = [false, false];
  /** Calls that are not awaited can overtake one another. */
  let queue = Promise.resolve();

  function update() {
    if (isQueued) return;
    isQueued = true;
    queue = queue.then(async () => {
      isQueued = false;
      const next = isRunning ? await attempt().catch(stateAfter) : undefined;
      // The next stream starts with nothing on it.
      if (next === 'notStreaming') sent = undefined;
      if (!isSending(next)) profile = undefined;
      state.set(next);
    });
  }

  /** A caption stays for as long as nothing replaces it. */
  async function clear() {
    if (turn.get() !== null) await obs.call('SendStreamCaption', { captionText: '' }).catch(() => {});
    sent = undefined;
  }

  const state = createValue<CaptionState | undefined>(undefined, () => {
    isRunning = true;
    const timer = setInterval(update, CHECK_MS);
    const stopCaptions = delayed.start();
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
