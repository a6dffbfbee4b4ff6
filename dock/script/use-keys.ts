// The keys that run the list. They work anywhere in the dock while its tab is in view, except in a field.
import { useEffect } from 'react';
import { useLatest } from '../../shared/base/use-latest';
import { MOVES, type Move } from '../../shared/show/script/moves';

/** A presenter's remote sends the page keys or the arrows, and B or a full stop. */
const KEYS = new Map<string, Move>([
  ...[' ', 'ArrowDown', 'ArrowRight', 'PageDown'].map((key) => [key, MOVES.next] as const),
  ...['ArrowUp', 'ArrowLeft', 'PageUp'].map((key) => [key, MOVES.previous] as const),
  ...['b', 'B', '.'].map((key) => [key, MOVES.blank] as const),
]);

/** Where keys have a meaning of their own. */
const KEEPS_KEYS = 'input, textarea, select, dialog, .correction, .menu .floating';

export function useKeys(isInView: boolean, onMove: (move: Move) => void) {
  const onKeyDown = useLatest((event: KeyboardEvent) => {
    const { key, target, ctrlKey, altKey, metaKey, repeat, defaultPrevented } = event;
    if (ctrlKey || altKey || metaKey || defaultPrevented) return;
    // A remote's « play » button, which would reload the dock.
    if (key === 'F5') return event.preventDefault();
    const move = KEYS.get(key);
    if (!move || (target instanceof Element && target.closest(KEEPS_KEYS))) return;
    event.preventDefault();
    // A key that is held down must not run through the speech.
    if (!repeat) onMove(move);
  });

  useEffect(() => {
    if (!isInView) return;
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [isInView, onKeyDown]);
}
