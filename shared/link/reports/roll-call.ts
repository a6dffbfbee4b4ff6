// How the pages of one browser know of each other. One that needs to know calls the roll each second, and
// the others answer at once. They keep no timer for it, since OBS throttles those of a hidden source.
import * as v from 'valibot';
import { createUniqueName } from '../../base/unique-name';

export const ROLL_CALL_MS = 1000;
/** A page is forgotten after so many missed calls, not a time: a hidden page calls once a minute. */
export const UNANSWERED_CALLS = 2;

const messageSchema = v.object({
  name: v.string(),
  kind: v.picklist(['call', 'answer', 'leave']),
  state: v.unknown(),
});

type Kind = v.InferOutput<typeof messageSchema>['kind'];

interface Options<State> {
  /** What this page says of itself in every message. With `null`, it is not counted. */
  describeSelf?(): State | null;
  /** Giving this makes the page call the roll. */
  watch?: {
    /** Parses the state that another page sent, and returns `null` if it is not valid. */
    read(sent: unknown): State | null;
    /** `heard` is the state in the message that caused this, if one did. */
    onChange(others: State[], heard?: State): void;
  };
}

export function joinRollCall<State>(channelName: string, { describeSelf, watch }: Options<State>) {
  const channel = new BroadcastChannel(`surtitre:${channelName}`);
  const ownName = createUniqueName();
  const others = new Map<string, { state: State; lastAnsweredCall: number }>();
  const listOthers = () => [...others.values()].map(({ state }) => state);
  const send = (kind: Kind) => channel.postMessage({ name: ownName, kind, state: describeSelf?.() });
  const sendLeave = () => send('leave');
  let callCount = 0;

  channel.onmessage = ({ data }) => {
    if (!v.is(messageSchema, data)) return;
    if (data.kind === 'call' && describeSelf) send('answer');
    const state = watch?.read(data.state);
    if (!state) return;
    if (data.kind === 'leave') others.delete(data.name);
    else others.set(data.name, { state, lastAnsweredCall: callCount });
    watch?.onChange(listOthers(), state);
  };

  function callRoll() {
    const absentees = [...others].filter(
      ([, { lastAnsweredCall }]) => callCount - lastAnsweredCall >= UNANSWERED_CALLS,
    );
    for (const [name] of absentees) others.delete(name);
    callCount++;
    send('call');
    if (absentees.length > 0) watch?.onChange(listOthers());
  }

  const timer = watch && setInterval(callRoll, ROLL_CALL_MS);
  if (watch) callRoll();
  addEventListener('pagehide', sendLeave);

  return {
    listOthers,
    /** Tells the others of a change, without waiting for a call. */
    announce: () => send('answer'),
    leave() {
      clearInterval(timer);
      removeEventListener('pagehide', sendLeave);
      sendLeave();
      channel.close();
    },
  };
}
