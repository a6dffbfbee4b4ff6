import { createOutageLog, describeError } from '../../base/failure';
import { type Json, sameJson } from '../../base/json';
import { createValue, memoize, type Stop } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { pollEvery } from '../../base/poll';
import { createApiClient } from '../../link/api/client';
import { type CacheMode, type GetToken, UNREADABLE } from '../../link/api/request';
import type { PushClient } from '../../link/push/client';
import { GROUPS, getSettingsGroup } from '../../settings/patch';
import { DEFAULTS } from '../../settings/schema';
import { NOT_LOADED, type SettingsStore } from './store';

const POLL_MS = 5000;
/**
 * The poll is faster under a cover, because what is said before a page learns of the cover's end never shows
 * on it.
 */
const COVERED_POLL_MS = 1000;
/** How long a save may take, with the read that comes before it. */
const SAVE_MS = 1000;

const holdsSettings = (answer: Json | null | undefined) =>
  [...Object.keys(DEFAULTS), ...GROUPS].some((name) => answer?.[name] !== undefined);
/** Whether an answer is something other than settings, such as `{"message":"maintenance"}`. */
const isForeign = (answer: Json | null) =>
  answer !== null && Object.keys(answer).length > 0 && !holdsSettings(answer);

function hasMessageOrCue(settings: Json): boolean {
  const { message, cue } = getSettingsGroup(settings, 'show');
  return Boolean(message || cue);
}

interface Options {
  token?: GetToken;
  push?: PushClient;
  cache?: CacheMode;
  /** Set for a phone, where a hide covers the text too. */
  isPhone?: boolean;
}

/** Settings behind the 11 calls: polled, or pushed while a Surtitre server's socket is up. */
export function createHttpStore(base: string, options: Options = {}): SettingsStore {
  const { token, push, cache, isPhone } = options;
  const isCovered = (settings: Json) => hasMessageOrCue(settings) || (isPhone && settings.hideSubtitles);
  const { getSettings, saveSettings, ...presetCalls } = createApiClient(base, token, cache);
  // A hosted API never says that its presets have changed, so they may have at every poll.
  const presetsChanged = createValue(0, (set) => {
    const timer = push ? undefined : setInterval(() => set(performance.now()), POLL_MS);
    return () => clearInterval(timer);
  });

  const followSettings = memoize((page: PageId) => {
    const log = createOutageLog('Erreur chargement des réglages');
    const stored = createValue(NOT_LOADED, start);
    /** This grows at each read, save and push. A read from an earlier epoch may hold older settings. */
    let epoch = 0;
    let revision = 0;
    let isPushed = false;
    let pendingRead: { epoch: number; done: Promise<void> } | null = null;

    function accept(settings: Json | null) {
      log.recover('réglages');
      // `null` means that nothing is stored yet. Once settings have been seen, it is ignored.
      const next = { settings: settings ?? stored.get().settings ?? null, failure: null };
      if (!sameJson(next, stored.get())) stored.set(next);
    }

    async function fetchSettings(readEpoch: number) {
      try {
        const settings = await getSettings(page);
        // Taken for settings, such an answer would reset them all.
        if (isForeign(settings) && holdsSettings(stored.get().settings)) throw new Error(UNREADABLE);
        if (readEpoch === epoch) accept(settings);
      } catch (error) {
        const failure = describeError(error);
        if (readEpoch === epoch && stored.get().failure !== failure) {
          log.fail(failure);
          stored.set({ ...stored.get(), failure });
        }
        throw error;
      } finally {
        if (pendingRead?.epoch === readEpoch) pendingRead = null;
      }
    }

    function read() {
      epoch++;
      pendingRead = { epoch, done: fetchSettings(epoch) };
      return pendingRead.done;
    }

    function poll(): Stop {
      isPushed = false;
      revision = 0;
      // The failure is in `stored`, and the next tick is the retry.
      const readUnlessBusy = () => void (pendingRead ? pendingRead.done : read()).catch(() => {});
      let ticks = 0;
      const timer = setInterval(() => {
        const { settings } = stored.get();
        ticks++;
        const isDue = ticks % (POLL_MS / COVERED_POLL_MS) === 0;
        if (isDue || (settings && isCovered(settings))) readUnlessBusy();
      }, COVERED_POLL_MS);
      readUnlessBusy();
      return () => clearInterval(timer);
    }

    function start(): Stop {
      if (!push) return poll();
      return push.settings(page, poll, (message) => {
        isPushed = true;
        presetsChanged.set(message.presets);
        // The echo of an earlier save can arrive after the answer to a later one.
        if (message.revision < revision) return;
        revision = message.revision;
        epoch++;
        accept(message.settings);
      });
    }

    async function save(settings: Json) {
      epoch++;
      const answer = await saveSettings(page, settings, isPushed ? revision : undefined);
      epoch++;
      if (isPushed && typeof answer?.revision === 'number') {
        if (answer.revision < revision) return;
        revision = answer.revision;
      }
      accept(settings);
    }

    return { stored, save, refresh: async () => (isPushed ? undefined : read()) };
  });

  /** Gives `null` for a preset that no longer exists. An error may have any cause, so the list decides. */
  const readPreset = (name: string) =>
    presetCalls.loadPreset(name).catch(async (error) => {
      if ((await presetCalls.listPresets()).includes(name)) throw error;
      return null;
    });

  function followPreset(name: string) {
    const preset = createValue<Json | null | undefined>(undefined, (set) => {
      function accept(next: Json | null) {
        if (!sameJson(next, preset.get())) set(next);
      }
      const poll = () => pollEvery(POLL_MS, () => readPreset(name), accept);
      return push ? push.preset(name, poll, accept) : poll();
    });
    return preset;
  }

  return {
    ...presetCalls,
    followPreset,
    id: base,
    lagMs: push ? 0 : POLL_MS + SAVE_MS,
    presetsChanged,
    settings: (page) => followSettings(page).stored,
    refresh: (page) => followSettings(page).refresh(),
    save: (page, settings) => followSettings(page).save(settings),
  };
}
