// Saves a page's changes to the store, one post at a time, the most urgent kind first.

import { createOutageLog, describeError, Refusal } from '../../shared/base/failure';
import { type Json, sameJson } from '../../shared/base/json';
import { lastOf } from '../../shared/base/lists';
import type { PageId } from '../../shared/base/pages';
import { STALE_SAVE_STATUS } from '../../shared/link/api/calls';
import { mergePatches } from '../../shared/settings/patch';
import type { SettingsStore } from '../../shared/store/settings/store';
import {
  applyChange,
  type Change,
  classifyPatch,
  findListNames,
  getShow,
  KINDS_BY_URGENCY,
  type Kind,
  withoutVisibility,
} from './change';

/** A clear is retried faster, to reach a restarted server before the overlays do. A slow host is not hurried. */
const RETRY_MS = { usual: 2000, clear: 200 };
/** The server declines a post when someone else has saved since the read. The post is then made again. */
const OVERTAKES = { most: 20, pauseMs: 30 };
/** Changes that closely follow a save form a burst, which reads the store only once. */
const BURST = { gapMs: 300, longestMs: 2000 };
/** How long a hide waits for the read of the store, and for a post that is under way. */
const HIDE_WAIT_MS = { read: 1000, post: 2000 };
/** These statuses blame what was sent, so sending it again would do no good. */
const BAD_CONTENT = [400, 413, 422];

/** `waiting` means that the change is still queued: its save failed, or a later change took it over. */
export type Outcome = 'saved' | 'waiting' | 'refused';

export interface SaveFailure {
  cause: string;
  forbidden: boolean;
}

export interface SaveRequest extends Change {
  /** The name of a slider or a picker. Its successive changes are merged while they wait. */
  control?: string;
  onRefused?(cause: string): void;
}

interface QueuedChange extends SaveRequest {
  kind: Kind;
  settle(outcome: Outcome): void;
}

interface Options {
  store: SettingsStore;
  page: PageId;
  /** Gives the stored settings, as the whole object that a post sends. */
  getStored(): Json;
  onChange(): void;
  onSaved(posted: Json, changes: Change[]): void;
}

export function createSaveQueue({ store, page, getStored, onChange, onSaved }: Options) {
  const log = createOutageLog('Erreur sauvegarde des réglages');
  const burst = { readAt: Number.NEGATIVE_INFINITY, savedAt: Number.NEGATIVE_INFINITY };
  /** These kinds are skipped until the next try, so that the others can pass. */
  const failedKinds = new Set<Kind>();
  let pending: QueuedChange[] = [];
  /** The pending changes that are in the post under way. */
  let sending: QueuedChange[] = [];
  let failure: SaveFailure | null = null;
  let isRunning = false;
  let retryTimer: ReturnType<typeof setTimeout> | undefined;
  /** If a hide is due, this sets a deadline on the read or the post under way. */
  let hurryForHide = () => {};
  let lastVisibility: SaveRequest | undefined;

  const listPending = (kind: Kind) => pending.filter((change) => change.kind === kind);

  /** The changes to post next: those of the most urgent kind that has not failed. */
  function listDue(): QueuedChange[] {
    const kind = KINDS_BY_URGENCY.find((each) => !failedKinds.has(each) && listPending(each).length > 0);
    return kind ? listPending(kind) : [];
  }

  const isHideDue = () =>
    listDue().some(({ kind, patch }) => kind === 'visibility' && patch.hideSubtitles === true);

  /** If the read fails or hangs, a hide goes ahead on the settings as they were last seen. */
  async function refreshStore() {
    const now = performance.now();
    const isInBurst = now - burst.savedAt < BURST.gapMs && now - burst.readAt < BURST.longestMs;
    const changesList = listDue().some(({ patch }) => findListNames(patch).length > 0);
    if (isInBurst && !changesList) return;
    await new Promise<void>((resolve, reject) => {
      hurryForHide = () => {
        if (isHideDue()) setTimeout(resolve, HIDE_WAIT_MS.read);
      };
      hurryForHide();
      store.refresh(page).then(resolve, (error) => (isHideDue() ? resolve() : reject(error)));
    });
    burst.readAt = now;
  }

  /** A post that hangs is abandoned for a hide. It may still be stored later, so the hide is then sent again. */
  function post(settings: Json) {
    return new Promise<void>((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      let isAbandoned = false;
      function abandon() {
        isAbandoned = true;
        reject(new Error('l’API tarde à répondre'));
      }
      hurryForHide = () => {
        if (isHideDue() && sending[0]?.kind !== 'visibility')
          timer ??= setTimeout(abandon, HIDE_WAIT_MS.post);
      };
      void store
        .save(page, settings)
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
          if (isAbandoned && lastVisibility?.patch.hideSubtitles) void add(lastVisibility);
        });
    });
  }

  function finish(changes: QueuedChange[], outcome: Outcome) {
    if (outcome !== 'waiting') pending = pending.filter((change) => !changes.includes(change));
    if (pending.length === 0) failure = null;
    onChange();
    for (const { settle } of changes) settle(outcome);
  }

  function refuse(change: QueuedChange, cause: string) {
    console.error(`Erreur sauvegarde des réglages : ${cause}`);
    change.onRefused?.(cause);
    finish([change], 'refused');
  }

  /** Sets aside, until the next try, the kind whose read or post has just failed. */
  function postpone(newFailure: SaveFailure) {
    const changes = sending[0] ? listPending(sending[0].kind) : listDue();
    for (const change of changes) {
      failedKinds.add(change.kind);
      change.isLate = true;
    }
    if (!sameJson(newFailure, failure)) failure = newFailure;
    log.fail(newFailure.cause);
    finish(changes, 'waiting');
  }

  async function saveAll() {
    let overtakes = 0;
    let isOneByOne = false;
    while (listDue().length > 0) {
      try {
        await refreshStore();
        sending = isOneByOne ? listDue().slice(0, 1) : listDue();
        const posted = sending.reduce(applyChange, getStored());
        await post(posted);
        burst.savedAt = performance.now();
        overtakes = 0;
        finish(sending, 'saved');
        if (!failure) log.recover('sauvegarde des réglages');
        onSaved(posted, sending);
      } catch (error) {
        const status = error instanceof Refusal ? error.status : 0;
        const [first] = sending;
        if (status === STALE_SAVE_STATUS) overtakes++;
        if (status === STALE_SAVE_STATUS && overtakes < OVERTAKES.most) {
          // The pause lets the server push the other change, so that the next post goes on top of it.
          await new Promise((resolve) => setTimeout(resolve, OVERTAKES.pauseMs));
        } else if (first && first.kind !== 'visibility' && BAD_CONTENT.includes(status)) {
          // Posting the changes one by one shows which of them is at fault.
          isOneByOne = true;
          if (sending.length === 1) refuse(first, describeError(error));
        } else {
          postpone({ cause: describeError(error), forbidden: status === 403 });
        }
      }
      sending = [];
    }
  }

  async function run() {
    failedKinds.clear();
    if (isRunning) return hurryForHide();
    isRunning = true;
    clearTimeout(retryTimer);
    await saveAll();
    isRunning = false;
    if (pending.length === 0) return;
    const isUrgent = store.lagMs < RETRY_MS.usual && pending.some(({ patch }) => getShow(patch).cleared);
    retryTimer = setTimeout(run, isUrgent ? RETRY_MS.clear : RETRY_MS.usual);
  }

  /** A hide is saved first, so a preset that was queued before it must not then show the text again. */
  function overruleVisibility(request: SaveRequest) {
    lastVisibility = request;
    for (const change of pending)
      if (change.kind !== 'visibility') change.patch = withoutVisibility(change.patch);
  }

  function enqueue(change: QueuedChange) {
    const last = lastOf(pending);
    const continuesLast =
      last && change.control && last.control === change.control && !sending.includes(last);
    if (!continuesLast) {
      pending = [...pending, change];
      return;
    }
    const merged = { ...last, patch: mergePatches(last.patch, change.patch), settle: change.settle };
    pending = [...pending.slice(0, -1), merged];
    last.settle('waiting');
  }

  /** Resolves to the outcome of the first try. */
  function add(request: SaveRequest): Promise<Outcome> {
    return new Promise<Outcome>((settle) => {
      const kind = classifyPatch(request.patch);
      if (kind === 'visibility') overruleVisibility(request);
      enqueue({ ...request, kind, settle });
      onChange();
      void run();
    });
  }

  return { getChanges: (): Change[] => pending, getFailure: () => failure, add };
}
