import { type KeyboardEvent, useMemo, useRef, useState } from 'react';
import { useValue } from '../../shared/base/use-value';
import { countUpToRank, rankAt, type Script, type ScriptCue } from '../../shared/settings/script';
import { findPageColumns } from '../../shared/show/script/cues';
import { createMoveContext, MOVES } from '../../shared/show/script/moves';
import { isPlaying } from '../../shared/show/script/play';
import { listShownLanguages } from '../../shared/show/take-back/make-clear';
import { formatCount } from '../base/wording';
import type { Corrections } from '../controls/use-corrections';
import { useEditor, usePageState } from '../state/context';
import { CueItem, type CueState } from './CueItem';
import { focusCues } from './focus';
import { createSearch } from './search';
import { useCueEdits } from './use-cue-edits';
import { useDrawnRange } from './use-drawn-range';
import { useCueKeys } from './use-keys';
import { useMove } from './use-script';

interface Props {
  script: Script;
  corrections: Corrections;
}

export function CueList({ script, corrections }: Props) {
  const { services, mirrors, page, tab, loaded, settings } = useEditor();
  const { onAir } = usePageState();
  const { scripts } = services;
  const { cues } = script;
  const move = useMove();
  const list = useRef<HTMLOListElement>(null);
  const [query, setQuery] = useState('');
  const [typingIn, setTypingIn] = useState<Element | null>(null);
  const [isHovered, setHovered] = useState(false);
  const [chosenAct, setChosenAct] = useState<{ index: number; chosenAtRank: number }>();
  const search = useMemo(() => createSearch(script.cues), [script]);
  const matches = useMemo(() => (query.trim() ? search(query) : null), [search, query]);

  // The value is not used: subscribing draws the list again at each step of a timed play.
  useValue(mirrors[page].airedCue);
  const now = scripts.now();
  // `requested` is ahead of `stored` while a move is on its way to the store.
  const stored = createMoveContext(onAir.show, script, now).from;
  const requested = createMoveContext(settings.show, script, now).from;
  const [mainColumn = 0] = findPageColumns(script.languages, listShownLanguages(onAir)).filter(
    (column) => column >= 0,
  );
  const passedCount = countUpToRank(cues, requested.n);
  // The list shows the act that was chosen, until the next move.
  const indexInView =
    chosenAct?.chosenAtRank === requested.n ? chosenAct.index : Math.max(0, passedCount - 1);
  const { from, to, showAbove, showBelow } = useDrawnRange(list, {
    itemCount: matches?.length ?? cues.length,
    current: matches ? 0 : indexInView,
    resetKey: `${tab}:${query}:${chosenAct?.index}`,
    // The list must not scroll away from a correction, nor from under the pointer during a timed play.
    isFrozen: typingIn?.isConnected === true || (isHovered && isPlaying(stored)),
  });
  const indexes = matches?.slice(from, to) ?? Array.from({ length: to - from }, (_, index) => from + index);

  function findCueState(rank: number): CueState | undefined {
    if (stored.shown.some((cue) => cue.n === rank)) return 'shown';
    if (requested.shown.some((cue) => cue.n === rank)) return 'sending';
    if (rank <= requested.n) return 'past';
    return rank === rankAt(cues, passedCount) ? 'next' : undefined;
  }

  function endSearch() {
    setQuery('');
    focusCues();
  }
  const { actions, findTyped, newRanks } = useCueEdits(script, corrections, (rank) => {
    move(MOVES.to(countUpToRank(cues, rank)));
    endSearch();
  });
  const hasNumbers = cues.some(({ number }) => number);
  const items = indexes.map((at) => ({
    rank: rankAt(cues, at),
    cue: cues[at],
    label: hasNumbers ? (cues[at]?.number ?? '') : `${at + 1}`,
  }));
  for (const rank of newRanks) items.push({ rank, cue: undefined, label: '+' });
  if (!matches) items.sort((a, b) => a.rank - b.rank);

  useCueKeys(tab === 'conduite' && loaded, (action) => {
    move(action);
    setQuery('');
  });

  /** During a search, the arrows move the focus among the matches without airing them, and Space airs one. */
  function onListKey(event: KeyboardEvent) {
    const { key, target } = event;
    if (!(target instanceof HTMLElement) || target.closest('.correction')) return;
    if (key === 'Escape') return endSearch();
    if (!matches || !(target instanceof HTMLButtonElement)) return;
    if (key === ' ') return event.stopPropagation();
    if (!key.startsWith('Arrow')) return;
    event.preventDefault();
    const side = /Up|Left/.test(key) ? 'previousElementSibling' : 'nextElementSibling';
    target.closest('li')?.[side]?.querySelector('button')?.focus();
  }

  /** Enter only focuses the first match. A second Enter airs it. */
  function onSearchKey(event: KeyboardEvent) {
    if (event.key === 'Enter' && matches) {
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
          {matches
            ? formatCount(matches.length, 'trouvée')
            : `${countUpToRank(cues, stored.n)} / ${cues.length}`}
        </span>
        <ActMenu
          cues={cues}
          onChoose={(at) => {
            setChosenAct({ index: at, chosenAtRank: requested.n });
            endSearch();
          }}
        />
      </div>
      <ol
        ref={list}
        className="cues list-frame"
        aria-label="Répliques"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the list takes the keys that step through the cues.
        tabIndex={0}
        onKeyDown={onListKey}
        onFocus={({ target }) => setTypingIn(target instanceof HTMLTextAreaElement ? target : null)}
        onBlur={() => setTypingIn(null)}
        onPointerMove={() => setHovered(true)}
        onPointerLeave={() => setHovered(false)}
      >
        <MoreButton label="Voir plus haut" onClick={showAbove} />
        {items.map((item) => {
          const state = item.cue && findCueState(item.rank);
          const isShownOrNext = state !== undefined && state !== 'past';
          return (
            <CueItem
              key={item.rank}
              {...{ ...item, state, actions, mainColumn }}
              languages={script.languages}
              isTabStop={matches !== null || item.rank === rankAt(cues, indexInView) || isShownOrNext}
              typed={findTyped(item.rank)}
            />
          );
        })}
        <MoreButton label="Voir plus bas" onClick={showBelow} />
      </ol>
    </>
  );
}

/** Choosing an act scrolls the list to it, and airs nothing. */
function ActMenu({ cues, onChoose }: { cues: ScriptCue[]; onChoose(index: number): void }) {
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

function MoreButton({ label, onClick }: { label: string; onClick?: () => void }) {
  if (!onClick) return null;
  return (
    <li className="buttons">
      <button type="button" tabIndex={-1} onClick={onClick}>
        {label}
      </button>
    </li>
  );
}
