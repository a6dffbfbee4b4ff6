import { useEffect, useRef } from 'react';
import { type Json, sameJson } from '../../../shared/base/json';
import { useLatest } from '../../../shared/base/use-latest';
import { extractLook } from '../../../shared/settings/presets';
import { useEditor } from '../../state/context';

/** Calls `onReplaced` when another dock saves over the loaded preset. `stored` is the preset as it was loaded. */
export function useWatchReplacement(
  loaded: { name: string; stored?: Json } | undefined,
  onReplaced: (name: string) => void,
) {
  const { services, tab } = useEditor();
  const { store } = services;
  const notifyReplaced = useLatest(onReplaced);
  const watchedBefore = useRef(new WeakSet<object>());

  useEffect(() => {
    if (!loaded?.stored || tab !== 'style') return;
    const { name, stored } = loaded;
    let isWanted = true;
    async function compare() {
      // A failure is ignored here: the list of presets fails too, and shows it.
      const current = await store.loadPreset(name).catch(() => stored);
      if (isWanted && !sameJson(extractLook(current), extractLook(stored))) notifyReplaced(name);
    }
    // The preset may have been replaced while another tab or page was in view.
    if (watchedBefore.current.has(loaded)) void compare();
    watchedBefore.current.add(loaded);
    const stop = store.presetsChanged.subscribe(compare);
    return () => {
      isWanted = false;
      stop();
    };
  }, [store, loaded, tab, notifyReplaced]);
}
