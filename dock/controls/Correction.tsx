import { type KeyboardEvent, useLayoutEffect, useRef, useState } from 'react';

interface Props {
  /** One field for each. */
  start: string[];
  /** The language of each, where there are several. */
  names?: string[];
  longest: number;
  /** Whether a text may hold several lines. Shift+Enter then starts one. */
  lines?: boolean;
  /** With nothing if the operator cancels. */
  onEnd(texts?: string[]): void;
}

const oneLine = (text: string) =>
  text.replace(/[\s\p{Cc}]+/gu, (gap) => (/^[\u00a0\u202f]$/.test(gap) ? gap : ' ')).trim();

/** Retypes texts in place. */
export function Correction({ start, names, longest, lines = false, onEnd }: Props) {
  const first = useRef<HTMLTextAreaElement>(null);
  const [texts, setTexts] = useState(start);
  useLayoutEffect(() => {
    first.current?.focus();
    first.current?.setSelectionRange(longest, longest);
  }, [longest]);

  const tidy = (text: string) => (lines ? text.split('\n') : [text]).map(oneLine).filter(Boolean).join('\n');

  function onKeyDown(event: KeyboardEvent) {
    const isEnter = event.key === 'Enter' && !(lines && event.shiftKey);
    if (event.nativeEvent.isComposing || !(isEnter || event.key === 'Escape')) return;
    event.preventDefault();
    onEnd(isEnter ? texts.map(tidy) : undefined);
  }

  return (
    <>
      {texts.map((text, index) => (
        <textarea
          key={names?.[index] ?? ''}
          ref={index === 0 ? first : undefined}
          aria-label={names ? `Correction (${names[index]})` : 'Correction'}
          placeholder={names?.[index]?.toUpperCase()}
          dir="auto"
          rows={Math.min(5, Math.ceil((text.length + 8) / 34) + text.split('\n').length - 1)}
          maxLength={longest}
          value={text}
          onChange={({ target }) => setTexts(texts.map((each, at) => (at === index ? target.value : each)))}
          onKeyDown={onKeyDown}
        />
      ))}
      <p className="hint">Entrée applique, Échap annule.</p>
    </>
  );
}
