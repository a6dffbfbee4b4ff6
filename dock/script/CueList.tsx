import { type KeyboardEvent, useMemo, useRef, useState } from 'react';
import { useLatest } from '../../shared/base/use-latest';
import { useValue } from '../../shared/base/use-value';
import type { Script } from '../../shared/settings/script';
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
import { useKeys } from './use-keys';
import { useMend, useMove } from './use-script';
import { useWindow } from './use-window';

interface Props {
  script: Script;
  corrections: Corrections;
}

export function CueList({ script, corrections }: Props) {
  const { services, mirrors, page, tab, loaded, settings } = useEditor();
  const { onAir } = useStored();
  const { scripts } = services;
  const move = useMove();
  const mend = useMend();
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
  const total = found?.length ?? script.cues.length;
  const held = typingIn?.isConnected === true || (pointed && isPlaying(stored));
  const { from, to, showAbove, showBelow } = useWindow(
    list,
    total,
    found ? 0 : Math.max(0, wanted.n - 1),
    `${tab}:${query}`,
    held,
  );
  const numbers = found?.slice(from, to) ?? Array.from({ length: to - from }, (_, index) => from + index + 1);

  function stateOf(n: number): CueState | undefined {
    if (stored.shown.some((cue) => cue.n === n)) return 'shown';
    if (wanted.shown.some((cue) => cue.n === n)) return 'sending';
    if (n <= wanted.n) return 'past';
    return n === wanted.n + 1 ? 'next' : undefined;
  }

  function endSearch() {
    setQuery('');
    focusCues();
  }
  const onJump = useLatest((n: number) => {
    move(MOVES.to(n));
    endSearch();
  });
  const keyOf = (n: number) => `${page}:${script.id}:${n}`;
  const onOpen = useLatest((n: number) => corrections.open(keyOf(n), script.cues[n - 1]?.texts ?? []));
  const onType = useLatest((n: number, texts: string[]) => corrections.type(keyOf(n), texts));
  const onEnd = useLatest(async (n: number, texts?: string[]) => {
    const start = corrections.find(keyOf(n))?.start ?? [];
    if (texts && !(await mend(script.id, n, start, texts))) return;
    corrections.close(keyOf(n));
    focusCues();
  });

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
          {found ? count(found.length, 'trouvée') : `${stored.n} / ${script.cues.length}`}
        </span>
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
        {numbers.map((n) => {
          const cue = script.cues[n - 1];
          const state = stateOf(n);
          return (
            cue && (
              <CueItem
                key={n}
                {...{ n, cue, state, onJump, onOpen, onType, onEnd }}
                languages={script.languages}
                main={main}
                reachable={found !== null || (state !== undefined && state !== 'past')}
                typed={corrections.find(keyOf(n))?.texts}
              />
            )
          );
        })}
        <More label="Voir plus bas" onClick={showBelow} />
      </ol>
    </>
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
