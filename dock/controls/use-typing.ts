import { type ChangeEvent, type KeyboardEvent, useEffect, useRef, useState } from 'react';

const PAUSE_MS = 700;

export interface Typing {
  value: string;
  /** The value that a text stands for, or `null` if it is unusable. */
  parse?(text: string): string | null;
  /** Whether a pause is enough to apply this text. If not, it waits for Enter or blur. */
  appliesOnPause?(text: string): boolean;
  /** If not, leaving the field drops the text. */
  appliesOnBlur?(text: string): boolean;
  apply(value: string): void;
}

/**
 * The props of a text field that applies once its text is usable and the typing has paused, or on Enter
 * or blur. While the operator is typing, changes from elsewhere leave the text alone.
 */
export function useTyping(options: Typing) {
  const [typed, setTyped] = useState<{ text: string; applied?: string } | null>(null);
  const latest = useRef(options);
  latest.current = options;
  const parse = (text: string) => (latest.current.parse ? latest.current.parse(text) : text);

  // What was typed and applied gives way to a later change, such as an undo.
  const overtaken = typed?.applied !== undefined && typed.applied !== options.value;
  const draft = overtaken ? null : typed;

  function apply() {
    const value = draft && draft.applied === undefined ? parse(draft.text) : null;
    if (!draft || value === null) return;
    if (value !== latest.current.value) latest.current.apply(value);
    setTyped({ text: draft.text, applied: value });
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: the pause restarts at a keystroke, not at a render
  useEffect(() => {
    if (!draft || latest.current.appliesOnPause?.(draft.text) === false) return;
    const timer = setTimeout(apply, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  return {
    value: draft?.text ?? options.value,
    'aria-invalid': draft !== null && parse(draft.text) === null,
    autoComplete: 'off',
    spellCheck: false,
    onChange: (event: ChangeEvent<HTMLInputElement>) => setTyped({ text: event.target.value }),
    onBlur() {
      if (draft && latest.current.appliesOnBlur?.(draft.text) !== false) apply();
      setTyped(null);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key === 'Enter') apply();
      if (event.key === 'Escape') setTyped(null);
    },
  };
}
