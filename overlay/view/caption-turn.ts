// Of all the overlays of this origin, one sends the captions: that of the lower page, then the one there first.
// Each answers the others' calls at once, since OBS throttles the timers of a hidden source.
import * as v from 'valibot';
import { createValue } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { HANDOVER_MS, type Relay } from '../../shared/outputs/captions/sender';

const CALL_MS = 1000;
/** How long a newcomer listens before it may send. */
const LISTEN_MS = 400;
const UNANSWERED_CALLS = 2;

const messageSchema = v.object({
  rank: v.string(),
  says: v.picklist(['call', 'answer', 'leave']),
  sent: v.optional(v.string()),
});

export function createTurn(storeId: string, page: PageId) {
  /** The others, by rank, each with the last call that it answered. */
  const others = new Map<string, number>();

  /** The rows that the others sent lately, each with when it was last heard of. */
  const heard = new Map<string, number>();
  function hear(sent: string) {
    for (const [row, at] of heard) if (performance.now() - at > HANDOVER_MS) heard.delete(row);
    for (const row of sent.split('\n')) heard.set(row, performance.now());
  }

  let tell = (_sent: string) => {};

  const turn = createValue<number | null>(null, (set) => {
    const channel = new BroadcastChannel(`surtitre:captions:${storeId}`);
    const rank = `${page}:${Date.now()}:${Math.random()}`;
    /** The sender's last caption goes with all that it says, so that a newcomer knows it too. */
    let sent: string | undefined;
    const say = (says: 'call' | 'answer' | 'leave') => channel.postMessage({ rank, says, sent });
    tell = (text) => {
      sent = text;
      say('answer');
    };
    let [calls, isListening] = [0, true];
    /** When an overlay that comes before this one, for the same captions, was last heard. */
    let heardAt = Number.NEGATIVE_INFINITY;
    function update() {
      const waits = isListening || [...others.keys()].some((other) => other < rank);
      if (waits) sent = undefined;
      set(waits ? null : heardAt);
    }

    channel.onmessage = ({ data }) => {
      if (!v.is(messageSchema, data)) return;
      if (data.rank < rank && data.rank.startsWith(`${page}:`)) heardAt = performance.now();
      if (data.sent !== undefined) hear(data.sent);
      if (data.says === 'leave') others.delete(data.rank);
      else others.set(data.rank, calls);
      if (data.says === 'call') say('answer');
      update();
    };

    function call() {
      for (const [other, answered] of others) if (calls - answered >= UNANSWERED_CALLS) others.delete(other);
      calls++;
      say('call');
      update();
    }

    const leave = () => say('leave');
    const beat = setInterval(call, CALL_MS);
    const listening = setTimeout(() => {
      isListening = false;
      update();
    }, LISTEN_MS);
    addEventListener('pagehide', leave);
    call();
    return () => {
      clearInterval(beat);
      clearTimeout(listening);
      removeEventListener('pagehide', leave);
      leave();
      channel.close();
      others.clear();
    };
  });

  const relay: Relay = {
    heard: () => [...heard.keys()],
    tell(sent) {
      heard.clear();
      tell(sent);
    },
  };
  return { turn, relay, isAlone: () => others.size === 0 };
}
