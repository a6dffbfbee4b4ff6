import { type RefObject, useEffect } from 'react';
import { useLatest } from '../../shared/base/use-latest';

/** Closes a popup at a press or a focus outside `frame`, or at Escape, which gives the focus back to its button. */
export function useDismiss(frame: RefObject<HTMLElement | null>, isOpen: boolean, close: () => void) {
  const onClose = useLatest(close);
  useEffect(() => {
    if (!isOpen) return;
    function onEvent(event: Event) {
      const isInside = event.target instanceof Node && frame.current?.contains(event.target);
      const dismisses = event instanceof KeyboardEvent ? event.key === 'Escape' : !isInside;
      if (!dismisses) return;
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
