import { useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useValue } from '../../../shared/base/use-value';
import { createCorrector } from '../../../shared/show/glossary/glossary';
import { shownLanguages } from '../../../shared/show/take-back/clear';
import { count, decimal } from '../../base/wording';
import { Panel } from '../../controls/Panel';
import { useEditor } from '../../state/context';
import { useNow } from '../../state/use-air';
import { type Item, withEdit } from './items';
import { LineItem } from './LineItem';
import { createLineList, heldOrder } from './list';
import './lines.css';

const ADVISED_DELAY_S = 10;
const COUNTDOWN_MS = 250;
/** After a key has been pressed in it, the list stays still this long. */
const KEYED_MS = 8000;

/** Keeps the newest line in view, unless the operator is at work in the list. */
function useHold(latest: Item[], correcting: boolean) {
  const list = useRef<HTMLUListElement>(null);
  const [pointed, setPointed] = useState(false);
  const [focused, setFocused] = useState(false);
  const typing = correcting && focused;
  const shown = useRef(latest);
  const keyAt = useRef(Number.NEGATIVE_INFINITY);
  const held = pointed || typing || performance.now() - keyAt.current < KEYED_MS;
  const items = held ? heldOrder(shown.current, latest) : latest;
  const [countAtHold, setCountAtHold] = useState(items.length);
  if (!held && countAtHold !== items.length) setCountAtHold(items.length);

  useLayoutEffect(() => {
    shown.current = items;
    if (!held && list.current) list.current.scrollTop = list.current.scrollHeight;
  }, [items, held]);

  const props = {
    ref: list,
    onPointerMove: () => setPointed(true),
    onFocus: () => setFocused(true),
    onBlur: () => setFocused(false),
    onPointerLeave: () => setPointed(false),
    onKeyUp({ key }: { key: string }) {
      if (key !== 'Enter' && key !== 'Escape') keyAt.current = performance.now();
    },
  };
  return { items, held, added: items.length - countAtHold, props };
}

export function LinesPanel() {
  const { services, drafts, mirrors, page, loaded, onAir, edit } = useEditor();
  const { listed } = mirrors[page];
  const latest = useValue(useMemo(() => createLineList(listed), [listed]));
  const [typingIn, setTypingIn] = useState<string | null>(null);
  const { items, held, added, props } = useHold(latest, typingIn !== null);
  const { glossary, masked, edits, delay = 0 } = onAir.show;
  const corrector = useMemo(() => createCorrector({ glossary, masked }), [glossary, masked]);
  const { lagMs } = services.store;
  const now = useNow(items.some((item) => item.held) ? COUNTDOWN_MS : null);

  async function change(item: Item, text: string | null) {
    const progress = listed.get().find(({ lang }) => lang === item.lang)?.progress;
    if (!progress) return 'refused';
    const known = drafts[page].state.get().settings.show.edits ?? [];
    return edit({ show: { edits: withEdit(known, item, text, progress) } });
  }

  function secondsLeft({ held, beganAt, cleared, edit }: Item): number | null {
    const ms = beganAt + delay * 1000 - now;
    return held && ms > 0 && !cleared && edit?.text !== ''
      ? Math.max(0, Math.ceil((ms - lagMs) / 1000))
      : null;
  }

  return (
    <Panel title="Direct" id="direct" disabled={!loaded}>
      <div className="lines-frame">
        <p className="lines-state hint">
          {held && added > 0
            ? `figée · ↓ ${count(added, 'nouvelle ligne', 'nouvelles lignes')}`
            : delay > 0 && `retard de ${decimal(delay)} s`}
        </p>
        <ul className="lines" aria-label="Lignes" {...props}>
          {items.map((item, index) => (
            <LineItem
              key={item.key}
              item={item}
              asShown={(text) => corrector.correct([text])[0] ?? ''}
              seconds={secondsLeft(item)}
              namesLanguage={shownLanguages(onAir).length > 1 || listed.get().length > 1}
              former={edits?.find(({ id }) => id === item.edit?.id)?.retyped}
              frozen={held && index < items.length - 1}
              typing={typingIn === item.key}
              onTyping={(typing) => setTypingIn(typing ? item.key : null)}
              onEdit={change}
            />
          ))}
        </ul>
        {items.length === 0 && (
          <p className="hint">Les lignes reçues s’affichent ici, à retirer ou à corriger.</p>
        )}
      </div>
      {lagMs > 0 && (
        <p className="hint">
          Avec une API hébergée, les commandes mettent jusqu’à 5 s à agir.{' '}
          {delay < ADVISED_DELAY_S
            ? `Pour retenir une ligne à temps, réglez un retard de ${ADVISED_DELAY_S} s.`
            : `Le compte à rebours garde ${lagMs / 1000} s de marge.`}
        </p>
      )}
    </Panel>
  );
}
