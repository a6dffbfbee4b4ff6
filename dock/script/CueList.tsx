import { type KeyboardEvent, useMemo, useRef, useState } from 'react';
import { useValue } from '../../shared/base/use-value';
import { countUpToRank, rankAt, type Script, type ScriptCue } from '../../shared/settings/script';
import { columnsOf } from '../../shared/show/script/cues';
import { MOVES, momentOf } from '../../shared/show/script/moves';
import { isPlaying } from '../../shared/show/script/play';
import { shownLanguages } from '../../shared/show/take-back/clear';
import { count } from '../base/wording';
import type { Corrections } from '../controls/use-corrections';
import { useEditor, useStored } from '../state/context';
import { CueItem, type CueState } from './CueItem';
import { focusCues } from './focus';
import { createSearch } from './search';
import { useCueEdits } from './use-cue-edits';
import { useKeys } from './use-keys';
import { useMove } from './use-script';
import { useWindow } from './use-window';

interface Props {
  script: Script;
  corrections: Corrections;
}

export function CueList({ script, corrections }: Props) {
  const { services, mirrors, page, tab, loaded, settings } = useEditor();
  const { onAir } = useStored();
  const { scripts } = services;
  const { cues } = script;
  const move = useMove();
  const list = useRef<HTMLOListElement>(null);
  const [query, setQuery] = useState('');
  const [typingIn, setTypingIn] = useState<Element | null>(null);
  const [pointed, setPointed] = useState(false);
  const search = useMemo(() => createSearch(script.cues), [script]);
  const found = useMemo(() => (query.trim() ? search(query) : null), [search, query]);

  // Each step of a play draws the list again.
  useValue(mirrors[page].aired);
  const now = scripts.now();
  const stored = momentOf(onAir.show, script, now).from;
  const wanted = momentOf(settings.show, script, now).from;
  const [main = 0] = columnsOf(script.languages, shownLanguages(onAir)).filter((column) => column >= 0);
  const total = found?.length ?? cues.length;
  const passed = countUpToRank(cues, wanted.n);
  const [act, setAct] = useState<{ at: number; from: number }>();
  // The list shows the act that was chosen, until the next move.
  const inView = act?.from === wanted.n ? act.at : Math.max(0, passed - 1);
  const held = typingIn?.isConnected === true || (pointed && isPlaying(stored));
  const { from, to, showAbove, showBelow } = useWindow(
    list,
    total,
    found ? 0 : inView,
    `${tab}:${query}:${act?.at}`,
    held,
  );
  const indexes = found?.slice(from, to) ?? Array.from({ length: to - from }, (_, index) => from + index);

  function stateOf(n: number): CueState | undefined {
    if (stored.shown.some((cue) => cue.n === n)) return 'shown';
    if (wanted.shown.some((cue) => cue.n === n)) return 'sending';
    if (n <= wanted.n) return 'past';
    return n === rankAt(cues, passed) ? 'next' : undefined;
  }

  function endSearch() {
    setQuery('');
    focusCues();
  }
  const { actions, findTyped, pending } = useCueEdits(script, corrections, (rank) => {
    move(MOVES.to(countUpToRank(cues, rank)));
    endSearch();
  });
  const hasNumbers = cues.some(({ number }) => number);
  const items = indexes.map((at) => ({
    rank: rankAt(cues, at),
    cue: cues[at],
    label: hasNumbers ? (cues[at]?.number ?? '') : `${at + 1}`,
  }));
  for (const rank of pending) items.push({ rank, cue: undefined, label: '+' });
  if (!found) items.sort((a, b) => a.rank - b.rank);

  useKeys(tab === 'conduite' && loaded, (action) => {
    move(action);
    setQuery('');
  });

  /** Among the cues found, the arrows choose one and air nothing, and Space airs the one chosen. */
  function onKeyDown(event: KeyboardEvent) {
    const { key, target } = event;
    if (!(target instanceof HTMLElement) || target.closest('.correction')) return;
    if (key === 'Escape') return endSearch();
    if (!found || !(target instanceof HTMLButtonElement)) return;
    if (key === ' ') return event.stopPropagation();
    if (!key.startsWith('Arrow')) return;
    event.preventDefault();
    const side = /Up|Left/.test(key) ? 'previousElementSibling' : 'nextElementSibling';
    target.closest('li')?.[side]?.querySelector('button')?.focus();
  }

  /** Enter only points at the first cue found: a second Enter airs it. */
  function onSearchKey(event: KeyboardEvent) {
    if (event.key === 'Enter' && found) {
      event.preventDefault();
      list.current?.querySelector<HTMLElement>('.cue')?.focus();
    } else if (event.key === 'Escape') endSearch();
  }

  return (
    <>
      <div className="row cue-search">
        <input
          type="text"
          aria-label="Chercher une réplique"
          placeholder="Chercher un mot, un numéro"
          autoComplete="off"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          onKeyDown={onSearchKey}
        />
        <span className="hint">
          {found ? count(found.length, 'trouvée') : `${countUpToRank(cues, stored.n)} / ${cues.length}`}
        </span>
        <Acts
          cues={cues}
          onChoose={(at) => {
            setAct({ at, from: wanted.n });
            endSearch();
          }}
        />
      </div>
      <ol
        ref={list}
        className="cues list-frame"
        aria-label="Répliques"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the list takes the keys that run it.
        tabIndex={0}
        onKeyDown={onKeyDown}
        onFocus={({ target }) => setTypingIn(target instanceof HTMLTextAreaElement ? target : null)}
        onBlur={() => setTypingIn(null)}
        onPointerMove={() => setPointed(true)}
        onPointerLeave={() => setPointed(false)}
      >
        <More label="Voir plus haut" onClick={showAbove} />
        {items.map((item) => {
          const state = item.cue && stateOf(item.rank);
          return (
            <CueItem
              key={item.rank}
              {...{ ...item, state, actions, main }}
              languages={script.languages}
              reachable={
                found !== null ||
                item.rank === rankAt(cues, inView) ||
                (state !== undefined && state !== 'past')
              }
              typed={findTyped(item.rank)}
            />
          );
        })}
        <More label="Voir plus bas" onClick={showBelow} />
      </ol>
    </>
  );
}

/** Scrolls to an act, and airs nothing. */
function Acts({ cues, onChoose }: { cues: ScriptCue[]; onChoose(index: number): void }) {
  const acts = useMemo(() => cues.flatMap(({ heading }, at) => (heading ? { heading, at } : [])), [cues]);
  if (acts.length === 0) return null;
  return (
    <select aria-label="Aller à" value="" onChange={({ target }) => onChoose(Number(target.value))}>
      <option value="" hidden>
        Aller à…
      </option>
      {acts.map(({ heading, at }) => (
        <option key={at} value={at}>
          {heading.replaceAll('\n', ' · ')}
        </option>
      ))}
    </select>
  );
}

function More({ label, onClick }: { label: string; onClick?: () => void }) {
  if (!onClick) return null;
  return (
    <li className="buttons">
      <button type="button" tabIndex={-1} onClick={onClick}>
        {label}
      </button>
    </li>
  );
}
