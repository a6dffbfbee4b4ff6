// Of all the overlays of this browser, only one sends the captions: page 1 before page 2, then the oldest.
import * as v from 'valibot';
import { createValue } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { joinRollCall } from '../../shared/link/reports/roll-call';
import { HANDOVER_MS, type Relay } from '../../shared/outputs/captions/sender';

/** How long a newcomer listens before it may send. */
const LISTEN_MS = 400;

/** The lowest `rank` sends. Every message carries the last caption `sent`, so that a newcomer knows it too. */
const candidateSchema = v.object({ rank: v.string(), sent: v.optional(v.string()) });

type Candidate = v.InferOutput<typeof candidateSchema>;

const readCandidate = (message: unknown) => (v.is(candidateSchema, message) ? message : null);

export function createCaptionTurn(storeId: string, page: PageId) {
  let rollCall: ReturnType<typeof joinRollCall<Candidate>> | undefined;
  let lastSent: string | undefined;
  /** The rows that the others sent lately, each with when it was last heard of. */
  const heardRows = new Map<string, number>();

  function noteRows(caption: string) {
    for (const [row, at] of heardRows) if (performance.now() - at > HANDOVER_MS) heardRows.delete(row);
    for (const row of caption.split('\n')) heardRows.set(row, performance.now());
  }

  /** `null` while another overlay sends. Otherwise, the time at which this page's former sender was last heard. */
  const turn = createValue<number | null>(null, (set) => {
    const rank = `${page}:${Date.now()}:${Math.random()}`;
    let isListening = true;
    let formerSenderHeardAt = Number.NEGATIVE_INFINITY;

    function update(others: Candidate[], heard?: Candidate) {
      const isAheadOnThisPage = heard && heard.rank < rank && heard.rank.startsWith(`${page}:`);
      if (isAheadOnThisPage) formerSenderHeardAt = performance.now();
      if (heard?.sent !== undefined) noteRows(heard.sent);
      const mustWait = isListening || others.some((other) => other.rank < rank);
      if (mustWait) lastSent = undefined;
      set(mustWait ? null : formerSenderHeardAt);
    }

    update([]);
    const joined = joinRollCall<Candidate>(`captions:${storeId}`, {
      describeSelf: () => ({ rank, sent: lastSent }),
      watch: { read: readCandidate, onChange: update },
    });
    rollCall = joined;
    const listenTimer = setTimeout(() => {
      isListening = false;
      update(joined.listOthers());
    }, LISTEN_MS);
    return () => {
      clearTimeout(listenTimer);
      joined.leave();
      rollCall = undefined;
    };
  });

  const relay: Relay = {
    listHeardRows: () => [...heardRows.keys()],
    tell(caption) {
      heardRows.clear();
      lastSent = caption;
      rollCall?.announce();
    },
  };
  return { turn, relay, isAlone: () => !rollCall?.listOthers().length };
}
