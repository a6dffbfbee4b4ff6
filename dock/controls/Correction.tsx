import { type KeyboardEvent, useLayoutEffect, useRef } from 'react';
import { dropSecondClick } from './once';

interface Props {
  /** One field for each. */
  texts: string[];
  /** The language of each, where there are several. */
  names?: string[];
  longest: number;
  /** Whether a text may hold several lines. Shift+Enter then starts one. */
  lines?: boolean;
  onType(texts: string[]): void;
  /** With nothing if the operator cancels. */
  onEnd(texts?: string[]): void;
}

const oneLine = (text: string) =>
  text.replace(/[\s\p{Cc}]+/gu, (gap) => (/^[\u00a0\u202f]$/.test(gap) ? gap : ' ')).trim();

/** Retypes texts in place. */
export function Correction({ texts, names, longest, lines = false, onType, onEnd }: Props) {
  const first = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    // It takes the keyboard from its own button, and not when it comes back with its page or its part of the list.
    if (!first.current?.closest('li')?.contains(document.activeElement)) return;
    first.current.focus();
    first.current.setSelectionRange(longest, longest);
    first.current.parentElement?.scrollIntoView({ block: 'nearest' });
  }, [longest]);

  const tidy = (text: string) => (lines ? text.split('\n') : [text]).map(oneLine).filter(Boolean).join('\n');

  function end(applies: boolean) {
    dropSecondClick();
    onEnd(applies ? texts.map(tidy) : undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    const isEnter = event.key === 'Enter' && !(lines && event.shiftKey);
    if (event.nativeEvent.isComposing || !(isEnter || event.key === 'Escape')) return;
    event.preventDefault();
    end(isEnter);
  }

  return (
    <div className="correction stack">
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
          onChange={({ target }) => onType(texts.map((each, at) => (at === index ? target.value : each)))}
          onKeyDown={onKeyDown}
        />
      ))}
      <div className="buttons">
        <button type="button" className="primary" title="Entrée" onClick={() => end(true)}>
          Valider
        </button>
        <button type="button" title="Échap" onClick={() => end(false)}>
          Annuler
        </button>
      </div>
    </div>
  );
}
