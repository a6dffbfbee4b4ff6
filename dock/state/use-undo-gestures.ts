import { useEffect } from 'react';
import { useLatest } from '../../shared/base/use-latest';
import type { Draft } from './draft';

/** In a field that the operator types prose into, Ctrl+Z is the field's own. */
function isTyping(target: EventTarget | null): boolean {
  if (!(target instanceof Element)) return false;
  const typed = target.matches('textarea, input[type=password], input[type=text]');
  return target.closest('dialog') !== null || (typed && !target.closest('.style-panels'));
}

/** Ctrl+Z, and the start and end of a drag. */
export function useUndoGestures(draft: Draft, undo: () => void) {
  const onUndo = useLatest(undo);
  useEffect(() => {
    const onPointer = ({ type }: PointerEvent) => draft.pointer(type === 'pointerdown');
    function onKey(event: KeyboardEvent) {
      const asked = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === 'z';
      if (!asked || isTyping(event.target)) return;
      event.preventDefault();
      if (!event.repeat) onUndo();
    }
    const pointerEvents = ['pointerdown', 'pointerup', 'pointercancel'] as const;
    for (const type of pointerEvents) addEventListener(type, onPointer, true);
    addEventListener('keydown', onKey);
    return () => {
      for (const type of pointerEvents) removeEventListener(type, onPointer, true);
      removeEventListener('keydown', onKey);
    };
  }, [draft, onUndo]);
}
