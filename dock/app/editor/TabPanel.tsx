import { type ReactNode, useMemo } from 'react';
import { Context, useEditor } from '../../state/context';
import type { Tab } from '../../state/tabs';
import { TAB_LABELS } from './TabList';

/** A tab that is out of view is only hidden, so that what has been typed in it stays. */
export function TabPanel({ id, children }: { id: Tab; children: ReactNode }) {
  const editor = useEditor();
  const { tab, isWide, page, services } = editor;
  const standsAlone = isWide && id === 'direct';
  const isHidden = tab !== id && !standsAlone;
  // Each step of a slider makes a new `editor`. Hidden tabs ignore it, except « Style », for its JSON view.
  const isPaused = isHidden && id !== 'style';
  // biome-ignore lint/correctness/useExhaustiveDependencies: a paused tab is not drawn again for each change
  const content = useMemo(
    () => <Context value={editor}>{children}</Context>,
    [isPaused || editor, page, services],
  );
  return (
    <section
      className="tab-panel"
      id={id}
      role={standsAlone ? undefined : 'tabpanel'}
      aria-label={TAB_LABELS[id]}
      hidden={isHidden}
    >
      {content}
    </section>
  );
}
