import { useState, useSyncExternalStore } from 'react';
import { flushSync } from 'react-dom';
import * as v from 'valibot';
import { createSlot } from '../../shared/base/slot';

export const TABS = ['direct', 'conduite', 'style', 'glossaire', 'sorties', 'connexion'] as const;
export type Tab = (typeof TABS)[number];

/** From this width, « Direct » is always in view, and is no tab. `editor.css` has the same figure. */
const WIDE = '(min-width: 900px)';

const tabSchema = v.picklist(TABS);
const lastTab = createSlot('tab', tabSchema);

function onWidthChange(listener: () => void) {
  const query = matchMedia(WIDE);
  query.addEventListener('change', listener);
  return () => query.removeEventListener('change', listener);
}

/** Opens the folds around a field, and puts the keyboard in it. */
function reach(name: string) {
  const field = document.querySelector<HTMLElement>(`[name="${name}"]`);
  field?.closest('details')?.setAttribute('open', '');
  field?.scrollIntoView({ block: 'center' });
  field?.focus();
}

/** A dock whose address names its tab neither reads nor sets the one last used, so that OBS can hold two. */
export function useTabs() {
  const named = new URLSearchParams(location.search).get('tab')?.toLowerCase();
  const isNamed = v.is(tabSchema, named);
  const [chosen, choose] = useState<Tab>(() => (isNamed ? named : (lastTab.peek() ?? 'style')));
  const isWide = useSyncExternalStore(onWidthChange, () => matchMedia(WIDE).matches);

  function goTo(tab: Tab, field?: string) {
    flushSync(() => choose(tab));
    if (!isNamed) lastTab.offer(tab);
    if (field) reach(field);
  }

  const tab: Tab = isWide && chosen === 'direct' ? 'conduite' : chosen;
  return { tab, isWide, goTo };
}
