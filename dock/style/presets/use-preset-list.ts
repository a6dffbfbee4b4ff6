import { useEffect, useMemo } from 'react';
import { createOutageLog, describeError } from '../../../shared/base/failure';
import { sameJson } from '../../../shared/base/json';
import { createValue } from '../../../shared/base/observable';
import { useValue } from '../../../shared/base/use-value';
import type { SettingsStore } from '../../../shared/store/settings/store';

const RETRY_MS = 5000;

export interface PresetList {
  /** `null` until the list has loaded. */
  names: string[] | null;
  failure: string | null;
  /** Resolves to the fresh names, or to `null` if they could not be read. */
  refresh(): Promise<string[] | null>;
}

function createPresetList(store: SettingsStore) {
  const log = createOutageLog('Erreur chargement des presets');
  let latestRequestId = 0;

  async function refresh(isPoll = false) {
    const requestId = ++latestRequestId;
    try {
      const names = await store.listPresets();
      log.recover('presets');
      const { names: formerNames, failure } = list.get();
      // A hosted API is polled, and mostly gives the same names, which need not be drawn again.
      const isNews = failure || !isPoll || !sameJson(names, formerNames);
      if (requestId === latestRequestId && isNews) list.set({ names, failure: null, refresh });
      return names;
    } catch (error) {
      log.fail(describeError(error));
      if (requestId === latestRequestId) list.set({ ...list.get(), failure: describeError(error) });
      return null;
    }
  }

  const list = createValue<PresetList>({ names: null, failure: null, refresh }, () => {
    void refresh();
    return store.presetsChanged.subscribe(() => refresh(store.lagMs > 0));
  });
  return list;
}

export function usePresetList(store: SettingsStore): PresetList {
  const list = useValue(useMemo(() => createPresetList(store), [store]));
  useEffect(() => {
    if (!list.failure) return;
    const timer = setTimeout(list.refresh, RETRY_MS);
    return () => clearTimeout(timer);
  }, [list]);
  return list;
}
