import { useState, useSyncExternalStore } from 'react';
import { flushSync } from 'react-dom';
import * as v from 'valibot';
import { createSlot } from '../../shared/base/slot';

export const TABS = ['direct', 'conduite', 'style', 'glossaire', 'sorties', 'connexion'] as const;
export type Tab = (typeof TABS)[number];

/** From this width, « Direct » is always in view, and is not a tab. `editor.css` has the same figure. */
const WIDE_QUERY = '(min-width: 900px)';

const tabSchema = v.picklist(TABS);
const lastTab = createSlot('tab', tabSchema);

function onWidthChange(listener: () => void) {
  const query = matchMedia(WIDE_QUERY);
  query.addEventListener('change', listener);
  return () => query.removeEventListener('change', listener);
}

/** Opens the fold around a field, scrolls to the field and focuses it. */
function focusField(name: string) {
  const field = document.querySelector<HTMLElement>(`[name="${name}"]`);
  field?.closest('details')?.setAttribute('open', '');
  field?.scrollIntoView({ block: 'center' });
  field?.focus();
}

/** A dock whose address names its tab neither reads nor sets the one last used, so that OBS can hold two. */
export function useTabs(firstTab: Tab) {
  const addressTab = new URLSearchParams(location.search).get('tab')?.toLowerCase();
  const isInAddress = v.is(tabSchema, addressTab);
  const [chosen, setChosen] = useState<Tab>(() =>
    isInAddress ? addressTab : (lastTab.tryRead() ?? firstTab),
  );
  const isWide = useSyncExternalStore(onWidthChange, () => matchMedia(WIDE_QUERY).matches);

  function goTo(tab: Tab, field?: string) {
    flushSync(() => setChosen(tab));
    if (!isInAddress) lastTab.tryWrite(tab);
    if (field) focusField(field);
  }

  const tab: Tab = isWide && chosen === 'direct' ? 'conduite' : chosen;
  return { tab, isWide, goTo };
}
