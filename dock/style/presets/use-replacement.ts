import { useEffect, useRef } from 'react';
import { type Json, sameJson } from '../../../shared/base/json';
import { useLatest } from '../../../shared/base/use-latest';
import { lookOf } from '../../../shared/settings/presets';
import { useEditor } from '../../state/context';

/** Tells when another dock has saved over a preset that was loaded here, as `stored`. */
export function useReplacement(
  loaded: { name: string; stored?: Json } | undefined,
  onReplaced: (name: string) => void,
) {
  const { services, tab } = useEditor();
  const { store } = services;
  const tell = useLatest(onReplaced);
  const watched = useRef(new WeakSet<object>());

  useEffect(() => {
    if (!loaded?.stored || tab !== 'style') return;
    const { name, stored } = loaded;
    let isWanted = true;
    async function compare() {
      // A failure here is the list's too, which says so.
      const present = await store.loadPreset(name).catch(() => stored);
      if (isWanted && !sameJson(lookOf(present), lookOf(stored))) tell(name);
    }
    // It may have been replaced while another tab or page was in view.
    if (watched.current.has(loaded)) void compare();
    watched.current.add(loaded);
    const stop = store.presetsChanged.subscribe(compare);
    return () => {
      isWanted = false;
      stop();
    };
  }, [store, loaded, tab, tell]);
}
