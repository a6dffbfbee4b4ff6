// The keys that step through the cues. They work anywhere in the dock while this tab is in view, except in a field.
import { useEffect } from 'react';
import { useLatest } from '../../shared/base/use-latest';
import { MOVES, type Move } from '../../shared/show/script/moves';

/** A presenter's remote sends the page keys or the arrows, and B or a full stop. */
const MOVES_BY_KEY = new Map<string, Move>([
  ...[' ', 'ArrowDown', 'ArrowRight', 'PageDown'].map((key) => [key, MOVES.next] as const),
  ...['ArrowUp', 'ArrowLeft', 'PageUp'].map((key) => [key, MOVES.previous] as const),
  ...['b', 'B', '.'].map((key) => [key, MOVES.blank] as const),
]);

/** In these elements, the keys keep their usual meaning. */
const HAS_OWN_KEYS = 'input, textarea, select, dialog, .correction, .menu .floating';

export function useCueKeys(isInView: boolean, onMove: (move: Move) => void) {
  const onKeyDown = useLatest((event: KeyboardEvent) => {
    const { key, target, ctrlKey, altKey, metaKey, repeat, defaultPrevented } = event;
    if (ctrlKey || altKey || metaKey || defaultPrevented) return;
    // A remote's « play » button sends F5, which would reload the dock.
    if (key === 'F5') return event.preventDefault();
    const move = MOVES_BY_KEY.get(key);
    if (!move || (target instanceof Element && target.closest(HAS_OWN_KEYS))) return;
    event.preventDefault();
    // A key that is held down must not race through the cues.
    if (!repeat) onMove(move);
  });

  useEffect(() => {
    if (!isInView) return;
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [isInView, onKeyDown]);
}
