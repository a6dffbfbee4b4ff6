import { type FocusEvent, type KeyboardEvent, useLayoutEffect, useRef, useState } from 'react';
import { useLatest } from '../../../shared/base/use-latest';
import type { Item } from './items';
import { mergeWhileFrozen } from './list';

/** The list stays frozen this long after the Tab key has moved the focus in it. */
const AFTER_TAB_MS = 8000;

/** Keeps the newest line in view, but freezes the list while the operator is at work in it. */
export function useFreeze(latest: Item[]) {
  const list = useRef<HTMLUListElement>(null);
  const [isPointedAt, setPointedAt] = useState(false);
  const [typingIn, setTypingIn] = useState<Element | null>(null);
  const shown = useRef(latest);
  const tabPressedAt = useRef(Number.NEGATIVE_INFINITY);
  const isFrozen =
    isPointedAt || typingIn?.isConnected === true || performance.now() - tabPressedAt.current < AFTER_TAB_MS;
  const items = isFrozen ? mergeWhileFrozen(shown.current, latest) : latest;
  const [countAtFreeze, setCountAtFreeze] = useState(items.length);
  if (!isFrozen && countAtFreeze !== items.length) setCountAtFreeze(items.length);
  const [overflows, setOverflows] = useState(false);

  const scrollToEnd = useLatest(() => {
    if (!list.current) return;
    setOverflows(list.current.scrollHeight > list.current.clientHeight);
    if (!isFrozen) list.current.scrollTop = list.current.scrollHeight;
  });
  useLayoutEffect(() => {
    shown.current = items;
    scrollToEnd();
  }, [items, scrollToEnd]);

  // The list's height changes with the messages under it, and is zero in a hidden tab.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(scrollToEnd);
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, [scrollToEnd]);

  const listProps = {
    ref: list,
    onPointerMove: () => setPointedAt(true),
    onPointerLeave: () => setPointedAt(false),
    onFocus: ({ target }: FocusEvent) => setTypingIn(target instanceof HTMLTextAreaElement ? target : null),
    onBlur: () => setTypingIn(null),
    onKeyUp({ key }: KeyboardEvent) {
      if (key === 'Tab') tabPressedAt.current = performance.now();
    },
  };
  // A list that fits already shows its new lines.
  const waitingCount = isFrozen && overflows ? items.length - countAtFreeze : 0;
  return { items, isFrozen, waitingCount, listProps };
}
