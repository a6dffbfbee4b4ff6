import { type ChangeEvent, type KeyboardEvent, useEffect, useRef, useState } from 'react';

const PAUSE_MS = 700;

interface TypingOptions {
  value: string;
  /** The value that a text stands for, or `null` if it is unusable. */
  parse?(text: string): string | null;
  /** Whether a pause is enough to apply this text. If not, it waits for Enter or blur. */
  appliesOnPause?(text: string): boolean;
  /** Whether leaving the field applies this text. If not, the text is dropped. */
  appliesOnBlur?(text: string): boolean;
  apply(value: string): void;
}

/**
 * The props of a text field that applies once its text is usable and the typing has paused, or on Enter
 * or blur. While the operator is typing, changes from elsewhere leave the text alone.
 */
export function useTyping(options: TypingOptions) {
  const [typed, setTyped] = useState<{ text: string; applied?: string } | null>(null);
  const latestOptions = useRef(options);
  latestOptions.current = options;
  const parse = (text: string) => (latestOptions.current.parse ? latestOptions.current.parse(text) : text);

  // What was typed and applied gives way to a later change, such as an undo.
  const isOutdated = typed?.applied !== undefined && typed.applied !== options.value;
  const entry = isOutdated ? null : typed;

  function apply() {
    if (!entry || entry.applied !== undefined) return;
    const value = parse(entry.text);
    if (value === null) return;
    if (value !== latestOptions.current.value) latestOptions.current.apply(value);
    setTyped({ text: entry.text, applied: value });
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: the pause restarts at a keystroke, not at a render
  useEffect(() => {
    if (!entry || latestOptions.current.appliesOnPause?.(entry.text) === false) return;
    const timer = setTimeout(apply, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [entry]);

  return {
    value: entry?.text ?? options.value,
    'aria-invalid': entry !== null && parse(entry.text) === null,
    autoComplete: 'off',
    spellCheck: false,
    onChange: (event: ChangeEvent<HTMLInputElement>) => setTyped({ text: event.target.value }),
    onBlur() {
      if (entry && latestOptions.current.appliesOnBlur?.(entry.text) !== false) apply();
      setTyped(null);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key === 'Enter') apply();
      if (event.key === 'Escape') setTyped(null);
    },
  };
}
