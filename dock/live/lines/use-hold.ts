import { type FocusEvent, type KeyboardEvent, useLayoutEffect, useRef, useState } from 'react';
import { useLatest } from '../../../shared/base/use-latest';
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

  const follow = useLatest(() => {
    if (!held && list.current) list.current.scrollTop = list.current.scrollHeight;
  });
  useLayoutEffect(() => {
    shown.current = items;
    follow();
  }, [items, follow]);

  // Its room changes with the messages under it, and a hidden tab has none.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, [follow]);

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
