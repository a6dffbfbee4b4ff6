import { causeOf, createOutageLog } from '../../base/failure';
import { type Json, sameJson } from '../../base/json';
import { createValue, memoize, type Stop } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { pollEvery } from '../../base/poll';
import { createApiClient } from '../../link/api/client';
import { type CacheMode, type Token, UNREADABLE } from '../../link/api/request';
import type { PushClient } from '../../link/push/client';
import { GROUPS, groupOf } from '../../settings/patch';
import { DEFAULTS } from '../../settings/schema';
import { NOT_LOADED, type SettingsStore } from './store';

const POLL_MS = 5000;
/** Under a message or a cue. What is said until a page learns that the live text is back stays off it. */
const COVERED_POLL_MS = 1000;
/** What a read and a post may take. */
const SAVE_MS = 1000;

const holdsSettings = (answer: Json | null | undefined) =>
  [...Object.keys(DEFAULTS), ...GROUPS].some((name) => answer?.[name] !== undefined);
const isForeign = (answer: Json | null) =>
  answer !== null && Object.keys(answer).length > 0 && !holdsSettings(answer);

function hasMessageOrCue(settings: Json): boolean {
  const { message, cue } = groupOf(settings, 'show');
  return Boolean(message || cue);
}

interface Options {
  token?: Token;
  push?: PushClient;
  cache?: CacheMode;
  /** Set for a phone, where a hide covers the text too. */
  isPhone?: boolean;
}

/** Settings behind the 11 calls: polled, or pushed while a Surtitre server's socket is up. */
export function createHttpStore(base: string, options: Options = {}): SettingsStore {
  const { token, push, cache, isPhone } = options;
  const isCovered = (settings: Json) => hasMessageOrCue(settings) || (isPhone && settings.hideSubtitles);
  const { getSettings, saveSettings, ...presets } = createApiClient(base, token, cache);
  const presetsChanged = createValue(0, (set) => {
    const timer = push ? undefined : setInterval(() => set(performance.now()), POLL_MS);
    return () => clearInterval(timer);
  });

  const follow = memoize((page: PageId) => {
    const log = createOutageLog('Erreur chargement des réglages');
    const stored = createValue(NOT_LOADED, start);
    /** Moves at each save and push: a read that began before one may hold older settings. */
    let epoch = 0;
    let revision = 0;
    let pushed = false;
    let reading: { epoch: number; done: Promise<void> } | null = null;

    function show(settings: Json | null) {
      log.recover('réglages');
      // An error answer means "nothing stored" at first only. Later, it is ignored.
      const next = { settings: settings ?? stored.get().settings ?? null, failure: null };
      if (!sameJson(next, stored.get())) stored.set(next);
    }

    async function fetchSettings(began: number) {
      try {
        const settings = await getSettings(page);
        // As `{"message":"maintenance"}`: taken for settings, it would reset them all.
        if (isForeign(settings) && holdsSettings(stored.get().settings)) throw new Error(UNREADABLE);
        if (began === epoch) show(settings);
      } catch (error) {
        const failure = causeOf(error);
        if (began === epoch && stored.get().failure !== failure) {
          log.fail(failure);
          stored.set({ ...stored.get(), failure });
        }
        throw error;
      } finally {
        if (reading?.epoch === began) reading = null;
      }
    }

    function read() {
      epoch++;
      reading = { epoch, done: fetchSettings(epoch) };
      return reading.done;
    }

    function poll(): Stop {
      pushed = false;
      revision = 0;
      // The failure is in `stored`, and the next tick is the retry.
      const tick = () => void (reading ? reading.done : read()).catch(() => {});
      let beats = 0;
      const timer = setInterval(() => {
        const { settings } = stored.get();
        if (++beats % (POLL_MS / COVERED_POLL_MS) === 0 || (settings && isCovered(settings))) tick();
      }, COVERED_POLL_MS);
      tick();
      return () => clearInterval(timer);
    }

    function start(): Stop {
      if (!push) return poll();
      return push.settings(page, poll, (message) => {
        pushed = true;
        presetsChanged.set(message.presets);
        // The echo of an earlier save can arrive after the answer to a later one.
        if (message.revision < revision) return;
        revision = message.revision;
        epoch++;
        show(message.settings);
      });
    }

    async function save(settings: Json) {
      epoch++;
      const answer = await saveSettings(page, settings, pushed ? revision : undefined);
      epoch++;
      if (pushed && typeof answer?.revision === 'number') {
        if (answer.revision < revision) return;
        revision = answer.revision;
      }
      show(settings);
    }

    return { stored, save, refresh: async () => (pushed ? undefined : read()) };
  });

  /** An API may answer an error for any reason: only its list says that a preset is gone. */
  const readPreset = (name: string) =>
    presets.loadPreset(name).catch(async (error) => {
      if ((await presets.listPresets()).includes(name)) throw error;
      return null;
    });

  function followPreset(name: string) {
    const preset = createValue<Json | null | undefined>(undefined, (set) => {
      const show = (next: Json | null) => sameJson(next, preset.get()) || set(next);
      const poll = () => pollEvery(POLL_MS, () => readPreset(name), show);
      return push ? push.preset(name, poll, show) : poll();
    });
    return preset;
  }

  return {
    ...presets,
    followPreset,
    id: base,
    lagMs: push ? 0 : POLL_MS + SAVE_MS,
    presetsChanged,
    settings: (page) => follow(page).stored,
    refresh: (page) => follow(page).refresh(),
    save: (page, settings) => follow(page).save(settings),
  };
}
