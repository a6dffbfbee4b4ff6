// The changes that are not stored yet, and their way to the store: one post at a time, the most urgent first.

import { causeOf, createOutageLog, Refusal } from '../../shared/base/failure';
import { type Json, sameJson } from '../../shared/base/json';
import { lastOf } from '../../shared/base/lists';
import type { PageId } from '../../shared/base/pages';
import { OVERTAKEN } from '../../shared/link/api/calls';
import { mergePatches } from '../../shared/settings/patch';
import type { SettingsStore } from '../../shared/store/settings/store';
import {
  applyChange,
  type Change,
  KINDS,
  type Kind,
  kindOf,
  listsIn,
  showOf,
  withoutVisibility,
} from './change';

/** A clear must reach a server that has just come back before the overlays do. A slow host is not hurried. */
const RETRY_MS = { usual: 2000, clear: 200 };
const OVERTAKES = { most: 20, pauseMs: 30 };
/** Edits that follow a save this closely are one burst, and share its read of the store. */
const BURST = { gapMs: 300, longestMs: 2000 };
/** How long a hide waits for that read, and for the post before it. */
const HIDE_WAIT_MS = { read: 1000, post: 2000 };
/** The statuses that blame what was sent: sending it again would do no good. */
const BAD_CONTENT = [400, 413, 422];

/** `waiting` is a failure after which the change is kept, and tried again. */
export type Outcome = 'saved' | 'waiting' | 'refused';

export interface SaveFailure {
  cause: string;
  forbidden: boolean;
}

export interface Request extends Change {
  /** Names a slider or a picker, whose run of changes is saved as one. */
  control?: string;
  onRefused?(cause: string): void;
}

interface Pending extends Request {
  kind: Kind;
  settle(outcome: Outcome): void;
}

interface Options {
  store: SettingsStore;
  page: PageId;
  /** What the store holds, as it is posted. */
  stored(): Json;
  onChange(): void;
  onSaved(posted: Json, changes: Change[]): void;
}

export function createSaveQueue({ store, page, stored, onChange, onSaved }: Options) {
  const log = createOutageLog('Erreur sauvegarde des réglages');
  const burst = { readAt: Number.NEGATIVE_INFINITY, savedAt: Number.NEGATIVE_INFINITY };
  /** The kinds that have failed, and wait for the next try. */
  const failing = new Set<Kind>();
  let pending: Pending[] = [];
  let sending: Pending[] = [];
  let failure: SaveFailure | null = null;
  let running = false;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let hurry = () => {};
  let lastVisibility: Request | undefined;

  function due(): Pending[] {
    const kind = KINDS.find((each) => !failing.has(each) && pending.some((change) => change.kind === each));
    return pending.filter((change) => change.kind === kind);
  }
  const hides = () => due().some(({ kind, patch }) => kind === 'visibility' && patch.hideSubtitles === true);

  /** A hide goes on the settings as they were last seen, rather than wait for a read that fails. */
  async function read() {
    const now = performance.now();
    const inBurst = now - burst.savedAt < BURST.gapMs && now - burst.readAt < BURST.longestMs;
    if (inBurst && due().every(({ patch }) => listsIn(patch).length === 0)) return;
    await new Promise<void>((resolve, reject) => {
      hurry = () => hides() && void setTimeout(resolve, HIDE_WAIT_MS.read);
      hurry();
      store.refresh(page).then(resolve, (error) => (hides() ? resolve() : reject(error)));
    });
    burst.readAt = now;
  }

  /** A post that hangs is left behind by a hide. It may still be stored later, so the hide then goes again. */
  function post(posted: Json) {
    return new Promise<void>((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      let overtaken = false;
      function giveWay() {
        overtaken = true;
        reject(new Error('l’API tarde à répondre'));
      }
      hurry = () => {
        if (hides() && sending[0]?.kind !== 'visibility') timer ??= setTimeout(giveWay, HIDE_WAIT_MS.post);
      };
      void store
        .save(page, posted)
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
          if (overtaken && lastVisibility?.patch.hideSubtitles) void add(lastVisibility);
        });
    });
  }

  function finish(changes: Pending[], outcome: Outcome) {
    if (outcome !== 'waiting') pending = pending.filter((change) => !changes.includes(change));
    if (pending.length === 0) failure = null;
    onChange();
    for (const { settle } of changes) settle(outcome);
  }

  async function saveAll() {
    let [overtakes, oneByOne] = [0, false];
    while (due().length > 0) {
      try {
        await read();
        sending = due().slice(0, oneByOne ? 1 : undefined);
        const posted = sending.reduce(applyChange, stored());
        await post(posted);
        burst.savedAt = performance.now();
        overtakes = 0;
        finish(sending, 'saved');
        if (!failure) log.recover('sauvegarde des réglages');
        onSaved(posted, sending);
      } catch (error) {
        const [status, cause] = [error instanceof Refusal ? error.status : 0, causeOf(error)];
        const [first, second] = sending;
        // The change that overtook this save is being pushed here: this one then goes on top of it.
        if (status === OVERTAKEN && ++overtakes < OVERTAKES.most)
          await new Promise((resolve) => setTimeout(resolve, OVERTAKES.pauseMs));
        else if (first && first.kind !== 'visibility' && BAD_CONTENT.includes(status)) {
          oneByOne = true;
          if (!second) refuse(first, cause);
        } else
          fail(first ? pending.filter(({ kind }) => kind === first.kind) : due(), {
            cause,
            forbidden: status === 403,
          });
      }
      sending = [];
    }
  }

  function refuse(change: Pending, cause: string) {
    console.error(`Erreur sauvegarde des réglages : ${cause}`);
    change.onRefused?.(cause);
    finish([change], 'refused');
  }

  function fail(changes: Pending[], next: SaveFailure) {
    for (const change of changes) {
      failing.add(change.kind);
      change.late = true;
    }
    if (!sameJson(next, failure)) failure = next;
    log.fail(next.cause);
    finish(changes, 'waiting');
  }

  async function run() {
    failing.clear();
    if (running) return hurry();
    running = true;
    clearTimeout(retry);
    await saveAll();
    running = false;
    const clears = store.lagMs < RETRY_MS.usual && pending.some(({ patch }) => showOf(patch).cleared);
    if (pending.length > 0) retry = setTimeout(run, clears ? RETRY_MS.clear : RETRY_MS.usual);
  }

  /** Resolves at the first try. */
  function add(request: Request): Promise<Outcome> {
    return new Promise<Outcome>((settle) => {
      const kind = kindOf(request.patch);
      if (kind === 'visibility') lastVisibility = request;
      // This is saved first, so a preset that was loaded before it must not then show the text again.
      for (const change of kind === 'visibility' ? pending : [])
        if (change.kind !== kind) change.patch = withoutVisibility(change.patch);
      const last = lastOf(pending);
      if (last && request.control && last.control === request.control && !sending.includes(last)) {
        pending = [
          ...pending.slice(0, -1),
          { ...last, patch: mergePatches(last.patch, request.patch), settle },
        ];
        last.settle('waiting');
      } else pending = [...pending, { ...request, kind, settle }];
      onChange();
      void run();
    });
  }

  return { changes: (): Change[] => pending, failure: () => failure, add };
}
