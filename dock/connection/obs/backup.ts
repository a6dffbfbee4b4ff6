// Keeps a copy of this browser's storage in OBS's persistent data, since OBS may wipe that storage.
import * as v from 'valibot';
import { createOutageLog, describeError } from '../../../shared/base/failure';
import { sameJson } from '../../../shared/base/json';
import { createValue, observe, stopAll } from '../../../shared/base/observable';
import { PAGE_IDS } from '../../../shared/base/pages';
import { createSlot } from '../../../shared/base/slot';
import { savedConnectionSlot } from '../../../shared/link/connection/saved';
import type { ObsLink } from '../../../shared/link/obs/link';
import { editsSlot, scriptSlot } from '../../../shared/store/scripts/browser';
import { presetsSlot, settingsSlot } from '../../../shared/store/settings/browser';
import {
  type Backup,
  type Content,
  decodeBackup,
  encodeBackup,
  isBlank,
  restoreSnapshot,
  takeSnapshot,
} from './snapshot';

const OBS_SLOT = { realm: 'OBS_WEBSOCKET_DATA_REALM_GLOBAL', slotName: 'surtitre' };
/** The backup is written this long after the last change. Writes must be few: in OBS, two that overlap can erase other tools' data. */
const QUIET_MS = 2000;
const RETRY_MS = 10_000;

/** `id` names this storage, and a wipe erases it. `settled` names the foreign backup that the operator has restored or declined. */
const identitySlot = createSlot('backup', v.object({ id: v.string(), settled: v.optional(v.string()) }));

export type BackupState =
  | { kind: 'unknown' | 'none' | 'newer' }
  | { kind: 'saved'; savedAt: number }
  | { kind: 'failed'; cause: string }
  /** OBS holds a backup that this storage must not overwrite unasked. `backup` is `null` if it cannot be read. */
  | { kind: 'foreign'; backup: Backup | null; name: string };

function ensureIdentity() {
  const stored = identitySlot.read();
  if (stored) return stored;
  const identity = {
    id: `${Date.now().toString(36)}${Math.random().toString(36).slice(2)}`,
    settled: undefined,
  };
  identitySlot.write(identity);
  return identity;
}

/** Whether a part of this storage has gone or become unreadable since its backup was made. */
function hasLostData(backedUp: Content, present: Content): boolean {
  const lostSettings = PAGE_IDS.some((page) => backedUp.settings[page] && !present.settings[page]);
  const lostPresets = backedUp.presets.length > 0 && presetsSlot.read() === null;
  return lostSettings || lostPresets;
}

function createBackupKeeper(obs: ObsLink) {
  const log = createOutageLog('Erreur sauvegarde dans OBS');
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isSyncing = false;

  async function compareAndWrite(): Promise<BackupState> {
    const { slotValue } = await obs.call('GetPersistentData', OBS_SLOT);
    const found = decodeBackup(slotValue);
    if (found === 'newer') return { kind: 'newer' };
    const backup = typeof found === 'object' ? found : null;
    const { id, settled } = ensureIdentity();
    const name = backup ? `${backup.storage}:${backup.savedAt}` : 'unreadable';
    if (found !== 'none' && backup?.storage !== id && name !== settled)
      return { kind: 'foreign', backup, name };

    const content = takeSnapshot();
    if (backup?.storage === id) {
      if (sameJson(backup.content, content)) return { kind: 'saved', savedAt: backup.savedAt };
      if (hasLostData(backup.content, content) && name !== settled) return { kind: 'foreign', backup, name };
    }
    if (isBlank(content)) return { kind: 'none' };
    const savedAt = Date.now();
    await obs.call('SetPersistentData', {
      ...OBS_SLOT,
      slotValue: encodeBackup({ storage: id, savedAt, content }),
    });
    return { kind: 'saved', savedAt };
  }

  function schedule(delay: number) {
    clearTimeout(timer);
    if (obs.state.get() === 'connected') timer = setTimeout(sync, delay);
  }

  async function sync() {
    if (isSyncing) return schedule(QUIET_MS);
    isSyncing = true;
    try {
      state.set(await compareAndWrite());
      log.recover('sauvegarde dans OBS');
    } catch (error) {
      log.fail(describeError(error));
      state.set({ kind: 'failed', cause: describeError(error) });
      schedule(RETRY_MS);
    }
    isSyncing = false;
  }

  const state = createValue<BackupState>({ kind: 'unknown' }, () => {
    const pageSlots = [settingsSlot, scriptSlot, editsSlot].flatMap((slot) => [slot(1), slot(2)]);
    const slots = [...pageSlots, presetsSlot, savedConnectionSlot];
    const stops = [
      observe(obs.state, () => schedule(0)),
      ...slots.map((slot) => slot.watch(() => schedule(QUIET_MS))),
    ];
    return () => {
      stopAll(stops);
      clearTimeout(timer);
    };
  });

  return {
    /** The backup is kept up to date for as long as this has a subscriber. */
    state,
    /** Restores or declines the other storage's backup, which may be overwritten from then on. Throws on failure. */
    settle(restore: boolean) {
      const offer = state.get();
      if (offer.kind !== 'foreign') return;
      if (restore && offer.backup) restoreSnapshot(offer.backup.content);
      identitySlot.write({ id: ensureIdentity().id, settled: offer.name });
      state.set({ kind: 'unknown' });
      schedule(QUIET_MS);
    },
  };
}

const keepers = new WeakMap<ObsLink, ReturnType<typeof createBackupKeeper>>();

export function getBackupKeeper(obs: ObsLink) {
  const keeper = keepers.get(obs) ?? createBackupKeeper(obs);
  keepers.set(obs, keeper);
  return keeper;
}
