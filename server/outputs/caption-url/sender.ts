// Sends an aired record to a caption service: one post at a time, in order, and apart from all that feeds the air.
import { sameJson } from '../../../shared/base/json';
import { createValue, type Observable } from '../../../shared/base/observable';
import { withTimeout } from '../../../shared/base/timeout';
import type { CaptionAnswer } from '../../../shared/link/push/protocol';
import type { AiredRecord } from '../../../shared/outputs/aired/follow';
import { type Call, type Service, USER_AGENT } from './services';
import { type Caption, createUnsent, type Kept, type Sent } from './unsent';

const TIMEOUT_MS = 5000;
const RETRY_MS = { first: 200, longest: 2000 };
/** A draft comes due by standing still, which is no change of the record. */
const LOOK_MS = 250;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Its status, and the start of its body. The address is a secret, so no error about it is kept. */
async function request({ url, body }: Call): Promise<{ status: CaptionAnswer['status']; text: string }> {
  const headers = { 'Content-Type': 'text/plain; charset=utf-8', 'User-Agent': USER_AGENT };
  const method = body === undefined ? 'GET' : 'POST';
  return withTimeout(async (signal) => {
    const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
    const reader = response.body?.getReader();
    const text = new TextDecoder().decode((await reader?.read())?.value);
    await reader?.cancel();
    const isPage = response.ok && /^\s*<(?:!doctype|html)/i.test(text);
    return { status: isPage ? ('page' as const) : response.status, text };
  }, TIMEOUT_MS).catch(() => ({ status: 'none', text: '' }));
}

/** It sends for as long as its last answer has a subscriber. */
export function createCaptionSender(
  service: Service,
  record: Observable<AiredRecord | undefined>,
  kept: Kept<Sent | undefined>,
) {
  return createValue<CaptionAnswer | undefined>(undefined, (set) => {
    let wake = () => {};
    const stopRecord = record.subscribe(() => wake());
    const unsent = createUnsent(record, kept);
    const beat = setInterval(() => wake(), LOOK_MS);
    let isRunning = true;
    /** A caption that comes back after a hide is still a retry. */
    let last: { caption: Caption; call: Call } | undefined;

    async function attempt(call: Call): Promise<boolean> {
      const { status, text } = await request(call);
      const isAccepted = typeof status === 'number' && status < 300;
      if (isAccepted) service.hear(call, text);
      set({ status, isAccepted, toText: Boolean(call.body), at: Date.now() });
      return isAccepted;
    }

    async function deliver(caption: Caption) {
      const call = last && sameJson(last.caption, caption) ? last.call : service.wrap(caption);
      last = { caption, call };
      for (let ms = RETRY_MS.first; isRunning && unsent.isStillDue(caption); ms *= 2) {
        if (await attempt(call)) {
          last = undefined;
          return unsent.markSent(caption);
        }
        await sleep(Math.min(ms, RETRY_MS.longest));
      }
    }

    async function run() {
      await attempt(service.greet());
      while (isRunning) {
        const caption = unsent.next();
        if (caption) await deliver(caption);
        else await new Promise<void>((resolve) => (wake = resolve));
      }
    }

    void run();
    return () => {
      isRunning = false;
      clearInterval(beat);
      stopRecord();
      wake();
    };
  });
}
