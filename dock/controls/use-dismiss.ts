import { type RefObject, useEffect } from 'react';
import { useLatest } from '../../shared/base/use-latest';

/** Closes what floats from `frame` at a press or a focus elsewhere, or at Escape, which goes back to its button. */
export function useDismiss(frame: RefObject<HTMLElement | null>, isOpen: boolean, close: () => void) {
  const onClose = useLatest(close);
  useEffect(() => {
    if (!isOpen) return;
    function onEvent(event: Event) {
      const isInside = event.target instanceof Node && frame.current?.contains(event.target);
      if (event instanceof KeyboardEvent ? event.key !== 'Escape' : isInside) return;
      if (isInside) frame.current?.querySelector<HTMLElement>('[aria-expanded]')?.focus();
      onClose();
    }
    const events = ['pointerdown', 'focusin', 'keydown'];
    for (const type of events) addEventListener(type, onEvent);
    return () => {
      for (const type of events) removeEventListener(type, onEvent);
    };
  }, [frame, isOpen, onClose]);
}
