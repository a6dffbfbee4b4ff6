import { type FocusEvent, type KeyboardEvent, useLayoutEffect, useRef, useState } from 'react';
import type { Item } from './items';
import { heldOrder } from './list';

/** After the keyboard has moved in it, the list stays still this long. */
const KEYED_MS = 8000;

/** Keeps the newest line in view, unless the operator is at work in the list. */
export function useHold(latest: Item[]) {
  const list = useRef<HTMLUListElement>(null);
  const [pointed, setPointed] = useState(false);
  const [typingIn, setTypingIn] = useState<Element | null>(null);
  const shown = useRef(latest);
  const keyAt = useRef(Number.NEGATIVE_INFINITY);
  const held = pointed || typingIn?.isConnected === true || performance.now() - keyAt.current < KEYED_MS;
  const items = held ? heldOrder(shown.current, latest) : latest;
  const [countAtHold, setCountAtHold] = useState(items.length);
  if (!held && countAtHold !== items.length) setCountAtHold(items.length);

  useLayoutEffect(() => {
    shown.current = items;
    if (!held && list.current) list.current.scrollTop = list.current.scrollHeight;
  }, [items, held]);

  // A message above the list takes its room from the oldest lines. A hidden tab has no room at all.
  useLayoutEffect(() => {
    const element = list.current;
    let height = 0;
    const observer = new ResizeObserver(() => {
      if (!element) return;
      if (height === 0) element.scrollTop = element.scrollHeight;
      else if (height > element.clientHeight) element.scrollTop += height - element.clientHeight;
      height = element.clientHeight;
    });
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const props = {
    ref: list,
    onPointerMove: () => setPointed(true),
    onPointerLeave: () => setPointed(false),
    onFocus: ({ target }: FocusEvent) => setTypingIn(target instanceof HTMLTextAreaElement ? target : null),
    onBlur: () => setTypingIn(null),
    onKeyUp({ key }: KeyboardEvent) {
      if (key === 'Tab') keyAt.current = performance.now();
    },
  };
  return { items, held, added: items.length - countAtHold, props };
}
