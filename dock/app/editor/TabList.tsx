import { BookA, ListOrdered, type LucideIcon, Palette, Plug, Radio, Share2 } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { Icon } from '../../controls/IconButton';
import { focusCues } from '../../script/focus';
import { useEditor } from '../../state/context';
import { TABS, type Tab } from '../../state/tabs';

export const TAB_LABELS: Record<Tab, string> = {
  direct: 'Direct',
  conduite: 'Conduite',
  style: 'Style',
  glossaire: 'Glossaire',
  sorties: 'Sorties',
  connexion: 'Connexion',
};

const ICONS: Record<Tab, LucideIcon> = {
  direct: Radio,
  conduite: ListOrdered,
  style: Palette,
  glossaire: BookA,
  sorties: Share2,
  connexion: Plug,
};

export function TabList() {
  const { tab, isWide, goTo } = useEditor();
  const tabs = TABS.filter((each) => !isWide || each !== 'direct');

  function onKeyDown(event: KeyboardEvent) {
    const at = tabs.indexOf(tab);
    const last = tabs.length - 1;
    const targets: Record<string, number> = {
      ArrowLeft: at === 0 ? last : at - 1,
      ArrowRight: at === last ? 0 : at + 1,
      Home: 0,
      End: last,
    };
    const index = targets[event.key] ?? -1;
    const next = tabs[index];
    if (!next) return;
    event.preventDefault();
    goTo(next);
    event.currentTarget.querySelectorAll('button')[index]?.focus();
  }

  return (
    <div className="tabs" role="tablist" aria-label="Onglets" onKeyDown={onKeyDown}>
      {tabs.map((each) => (
        <button
          key={each}
          type="button"
          role="tab"
          aria-selected={each === tab}
          aria-controls={each}
          tabIndex={each === tab ? 0 : -1}
          onClick={() => {
            goTo(each);
            if (each === 'conduite') focusCues();
          }}
        >
          <Icon of={ICONS[each]} />
          {TAB_LABELS[each]}
        </button>
      ))}
    </div>
  );
}
