// A copy of this browser's storage in OBS's persistent data, since OBS may wipe that storage.
import * as v from 'valibot';
import { causeOf, createOutageLog } from '../../../shared/base/failure';
import { sameJson } from '../../../shared/base/json';
import { createValue, observe, stopAll } from '../../../shared/base/observable';
import { createSlot } from '../../../shared/base/slot';
import { savedSlot } from '../../../shared/link/connection/saved';
import type { ObsLink } from '../../../shared/link/obs/link';
import { editsSlot, scriptSlot } from '../../../shared/store/scripts/browser';
import { presetsSlot, settingsSlot } from '../../../shared/store/settings/browser';
import { type Backup, decodeBackup, encodeBackup, isBlank, restoreSnapshot, takeSnapshot } from './snapshot';

const PLACE = { realm: 'OBS_WEBSOCKET_DATA_REALM_GLOBAL', slotName: 'surtitre' };
/** Overlapping writes can erase other tools' data in OBS, so ours are few: this long after the last change. */
const QUIET_MS = 2000;
const RETRY_MS = 10_000;

/** This storage's name, which a wipe takes with it, and the other backup that the operator has dealt with. */
const identitySlot = createSlot('backup', v.object({ id: v.string(), settled: v.optional(v.string()) }));

export type BackupState =
  | { kind: 'unknown' | 'none' | 'newer' }
  | { kind: 'saved'; savedAt: number }
  | { kind: 'failed'; cause: string }
  /** Made from another storage. `backup` is `null` if it cannot be read. */
  | { kind: 'foreign'; backup: Backup | null; name: string };

function identity() {
  const known = identitySlot.read() ?? {
    id: `${Date.now().toString(36)}${Math.random().toString(36).slice(2)}`,
  };
  if (!identitySlot.read()) identitySlot.write(known);
  return known;
}

function createBackup(obs: ObsLink) {
  const log = createOutageLog('Erreur sauvegarde dans OBS');
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = false;

  async function compareAndWrite(): Promise<BackupState> {
    const { slotValue } = await obs.call('GetPersistentData', PLACE);
    const found = decodeBackup(slotValue);
    if (found === 'newer') return { kind: 'newer' };
    const backup = typeof found === 'object' ? found : null;
    const { id, settled } = identity();
    const name = backup ? `${backup.storage}:${backup.savedAt}` : 'unreadable';
    if (found !== 'none' && backup?.storage !== id && name !== settled)
      return { kind: 'foreign', backup, name };

    const content = takeSnapshot();
    if (backup?.storage === id) {
      if (sameJson(backup.content, content)) return { kind: 'saved', savedAt: backup.savedAt };
      // Part of this storage has gone or is unreadable: its backup is then the one to keep.
      const lost = ([1, 2] as const).some((page) => backup.content.settings[page] && !content.settings[page]);
      const presetsLost = backup.content.presets.length > 0 && presetsSlot.read() === null;
      if ((lost || presetsLost) && name !== settled) return { kind: 'foreign', backup, name };
    }
    if (isBlank(content)) return { kind: 'none' };
    const savedAt = Date.now();
    await obs.call('SetPersistentData', {
      ...PLACE,
      slotValue: encodeBackup({ storage: id, savedAt, content }),
    });
    return { kind: 'saved', savedAt };
  }

  function schedule(delay: number) {
    clearTimeout(timer);
    if (obs.state.get() === 'connected') timer = setTimeout(sync, delay);
  }

  async function sync() {
    if (running) return schedule(QUIET_MS);
    running = true;
    try {
      state.set(await compareAndWrite());
      log.recover('sauvegarde dans OBS');
    } catch (error) {
      log.fail(causeOf(error));
      state.set({ kind: 'failed', cause: causeOf(error) });
      schedule(RETRY_MS);
    }
    running = false;
  }

  const state = createValue<BackupState>({ kind: 'unknown' }, () => {
    const slots = [
      settingsSlot(1),
      settingsSlot(2),
      ...[scriptSlot, editsSlot].flatMap((slot) => [slot(1), slot(2)]),
      presetsSlot,
      savedSlot,
    ];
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
      identitySlot.write({ id: identity().id, settled: offer.name });
      state.set({ kind: 'unknown' });
      schedule(QUIET_MS);
    },
  };
}

const backups = new WeakMap<ObsLink, ReturnType<typeof createBackup>>();

export function backupOf(obs: ObsLink) {
  const backup = backups.get(obs) ?? createBackup(obs);
  backups.set(obs, backup);
  return backup;
}
