// Sends an aired record to a caption service: one post at a time, in order, and without holding the overlays up.
import { sameJson } from '../../../shared/base/json';
import { createValue, type Observable } from '../../../shared/base/observable';
import { withTimeout } from '../../../shared/base/timeout';
import type { CaptionAnswer } from '../../../shared/link/push/protocol';
import type { AiredRecord } from '../../../shared/outputs/aired/follow';
import { type Call, type Service, USER_AGENT } from './services';
import { type Caption, createUnsent, type Sent, type StoredValue } from './unsent';

const TIMEOUT_MS = 5000;
const RETRY_MS = { first: 200, longest: 2000 };
/** A draft comes due by standing still, which is no change of the record. */
const CHECK_MS = 250;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Gives the answer's status and the start of its body. The address is a secret, so no error about it is kept. */
async function callService({ url, body }: Call): Promise<{ status: CaptionAnswer['status']; text: string }> {
  const headers = { 'Content-Type': 'text/plain; charset=utf-8', 'User-Agent': USER_AGENT };
  const method = body === undefined ? 'GET' : 'POST';
  return withTimeout(async (signal) => {
    const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
    const stream = response.body?.getReader();
    const text = new TextDecoder().decode((await stream?.read())?.value);
    await stream?.cancel();
    const isWebPage = response.ok && /^\s*<(?:!doctype|html)/i.test(text);
    return { status: isWebPage ? ('page' as const) : response.status, text };
  }, TIMEOUT_MS).catch(() => ({ status: 'none', text: '' }));
}

/** Gives the service's last answer. Captions are sent for as long as that has a subscriber. */
export function createCaptionSender(
  service: Service,
  record: Observable<AiredRecord | undefined>,
  storedSent: StoredValue<Sent | undefined>,
) {
  return createValue<CaptionAnswer | undefined>(undefined, (set) => {
    let wake = () => {};
    const stopRecord = record.subscribe(() => wake());
    const unsent = createUnsent(record, storedSent);
    const timer = setInterval(() => wake(), CHECK_MS);
    let isRunning = true;
    /** The last caption that was not accepted. If it comes back after a hide, it is sent with the same number. */
    let pending: { caption: Caption; call: Call } | undefined;

    async function attempt(call: Call): Promise<boolean> {
      const { status, text } = await callService(call);
      const isAccepted = typeof status === 'number' && status < 300;
      if (isAccepted) service.readAnswer(call, text);
      set({ status, isAccepted, toText: Boolean(call.body), at: Date.now() });
      return isAccepted;
    }

    async function deliver(caption: Caption) {
      const call = pending && sameJson(pending.caption, caption) ? pending.call : service.makePost(caption);
      pending = { caption, call };
      for (let ms = RETRY_MS.first; isRunning && unsent.isStillDue(caption); ms *= 2) {
        if (await attempt(call)) {
          pending = undefined;
          return unsent.markSent(caption);
        }
        await sleep(Math.min(ms, RETRY_MS.longest));
      }
    }

    async function run() {
      await attempt(service.makeProbe());
      while (isRunning) {
        const caption = unsent.findNext();
        if (caption) await deliver(caption);
        else await new Promise<void>((resolve) => (wake = resolve));
      }
    }

    void run();
    return () => {
      isRunning = false;
      clearInterval(timer);
      stopRecord();
      wake();
    };
  });
}
