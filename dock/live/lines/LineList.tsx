import { useMemo } from 'react';
import { useValue } from '../../../shared/base/use-value';
import { createCorrector } from '../../../shared/show/glossary/glossary';
import { count } from '../../base/wording';
import { type Corrections, useCorrections } from '../../controls/use-corrections';
import { useEditor } from '../../state/context';
import { useAir, useNow } from '../../state/use-air';
import { type Item, withEdit } from './items';
import { LineItem } from './LineItem';
import { createLineList, isDrawn } from './list';
import { useHold } from './use-hold';

const COUNTDOWN_MS = 250;

function describeEdit(item: Item, text: string | null, former: string | undefined): string {
  const verb = text === '' ? 'retrait' : text === null || text === former ? 'rétablissement' : 'correction';
  return `${verb} de « ${item.text.length > 30 ? `${item.text.slice(0, 30)}…` : item.text} »`;
}

function Lines({ corrections }: { corrections: Corrections<Item> }) {
  const editor = useEditor();
  const { services, drafts, mirrors, page, onAir, edit } = editor;
  const { listed } = mirrors[page];
  const latest = useValue(useMemo(() => createLineList(listed), [listed]));
  const drawn = useValue(mirrors[page].drawn);
  const { state, overlayOpen } = useAir(editor, page);
  const { items: current, held, added, props } = useHold(latest);
  const { glossary, masked, edits, delay = 0 } = onAir.show;
  const corrector = useMemo(() => createCorrector({ glossary, masked }), [glossary, masked]);
  const now = useNow(current.some((item) => item.held) ? COUNTDOWN_MS : null);

  // A line that is being corrected stays, however many have come since.
  const keyOf = (item: Item) => `${page}:${item.key}`;
  const left = [...corrections.all].filter(
    ([key, { target }]) => key === keyOf(target) && current.every((item) => item.key !== target.key),
  );
  const items = [...left.map(([, { target }]) => target), ...current];
  const formerOf = (item: Item) => edits?.find(({ id }) => id === item.edit?.id)?.retyped;

  async function change(item: Item, text: string | null) {
    const progress = listed.get().find(({ lang }) => lang === item.lang)?.progress;
    if (!progress) return 'refused';
    const known = drafts[page].state.get().settings.show.edits ?? [];
    const label = describeEdit(item, text, formerOf(item));
    return edit({ show: { edits: withEdit(known, item, text, progress) } }, { label });
  }

  /** What an edit may take to reach the overlays is not time in which to make one. */
  function secondsLeft({ held, beganAt, cleared, edit }: Item): number | null {
    const ms = beganAt + delay * 1000 - now;
    if (!held || ms <= 0 || cleared || edit?.text === '') return null;
    return Math.max(0, Math.ceil((ms - services.store.lagMs) / 1000));
  }

  return (
    <div className="list-frame">
      <ul className="lines" aria-label="Lignes" {...props}>
        {items.map((item, index) => {
          const former = formerOf(item);
          const text = item.edit?.text || former || item.text;
          const shown = corrector.correct([text])[0] || text;
          const isShown = isDrawn(item, shown, drawn);
          return (
            <LineItem
              key={item.key}
              {...{ item, shown, former }}
              air={
                isShown
                  ? overlayOpen && (state === 'onAir' || state === 'stale')
                    ? 'confirmed'
                    : 'expected'
                  : undefined
              }
              seconds={secondsLeft(item)}
              namesLanguage={listed.get().length > 1}
              frozen={held && index < items.length - 1}
              typed={corrections.all.get(keyOf(item))}
              onOpen={() => corrections.open(keyOf(item), item, [text])}
              onType={(texts) => corrections.type(keyOf(item), texts)}
              onClose={() => corrections.close(keyOf(item))}
              onEdit={change}
            />
          );
        })}
      </ul>
      {items.length === 0 && (
        <p className="empty">Les lignes reçues s’affichent ici, à retirer ou à corriger.</p>
      )}
      {held && added > 0 && (
        <p className="lines-waiting">↓ {count(added, 'nouvelle ligne', 'nouvelles lignes')}</p>
      )}
    </div>
  );
}

/** The corrections outlast a visit to the other page. */
export function LineList() {
  return <Lines key={useEditor().page} corrections={useCorrections<Item>()} />;
}
