// Posts a typist's or a recogniser's lines to the server, in order, and keeps them through any outage.
import * as v from 'valibot';
import { createValue } from '../../base/observable';

const RETRY_MS = 400;

/** The body of a `POST /text`. The server lets a line with a given id join the history once. */
export const sentLineSchema = v.object({
  surtitreId: v.string(),
  page: v.number(),
  lang: v.optional(v.string()),
  text: v.string(),
  final: v.boolean(),
});

export type SentLine = v.InferOutput<typeof sentLineSchema>;

export interface LineSenderState {
  waiting: SentLine[];
  /** Why the last post failed, until one succeeds. */
  failure?: unknown;
}

/** The sender posts for as long as its state has a subscriber. It starts with the `unsent` lines. */
export function createLineSender(post: (line: SentLine) => Promise<unknown>, unsent: SentLine[] = []) {
  let isRunning = false;
  let isPosting = false;
  const state = createValue<LineSenderState>({ waiting: unsent }, () => {
    isRunning = true;
    void postWaiting();
    return () => {
      isRunning = false;
    };
  });

  async function tryPosting(line: SentLine) {
    try {
      await post(line);
      state.set({ waiting: state.get().waiting.filter((each) => each !== line) });
    } catch (failure) {
      state.set({ ...state.get(), failure });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  async function postWaiting() {
    if (isPosting) return;
    isPosting = true;
    while (isRunning) {
      const [line] = state.get().waiting;
      if (!line) break;
      await tryPosting(line);
    }
    isPosting = false;
  }

  return {
    state,
    /** A draft that is still waiting gives way to the next version of its line. */
    send(line: SentLine) {
      const others = state.get().waiting.filter(({ surtitreId }) => surtitreId !== line.surtitreId);
      state.set({ ...state.get(), waiting: [...others, line] });
      void postWaiting();
    },
  };
}
