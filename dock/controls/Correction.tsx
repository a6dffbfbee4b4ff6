import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { dropSecondClick } from './once';

interface Props {
  /** One field for each. */
  texts: string[];
  labels?: string[];
  /** A short name beside each field. */
  captions?: string[];
  /** Set if it has just been added to its list, and must take the keyboard. */
  isNew?: boolean;
  longest: number;
  /** Whether a text may hold several lines. Shift+Enter then starts one. */
  lines?: boolean;
  onType(texts: string[]): void;
  /** With nothing if the operator cancels. */
  onEnd(texts?: string[]): void;
  /** More buttons, given the texts as they would be applied. */
  renderMore?(texts: string[]): ReactNode;
}

const oneLine = (text: string) =>
  text.replace(/[\s\p{Cc}]+/gu, (gap) => (/^[\u00a0\u202f]$/.test(gap) ? gap : ' ')).trim();

/** Retypes texts in place. */
export function Correction(props: Props) {
  const {
    texts,
    labels = ['Correction'],
    captions,
    isNew,
    longest,
    lines = false,
    onType,
    onEnd,
    renderMore,
  } = props;
  const first = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    // It takes the keyboard from its own button, and not when it comes back with its page or its part of the list.
    const owner = first.current?.closest(isNew ? 'ol' : 'li');
    if (!first.current || !owner?.contains(document.activeElement)) return;
    first.current.focus();
    first.current.setSelectionRange(longest, longest);
    first.current.closest('.correction')?.scrollIntoView({ block: 'nearest' });
  }, [longest, isNew]);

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
        <div key={labels[index]} className="captioned" data-caption={captions?.[index] || undefined}>
          <textarea
            ref={index === 0 ? first : undefined}
            aria-label={labels[index]}
            dir="auto"
            rows={Math.min(5, Math.ceil((text.length + 8) / 34) + text.split('\n').length - 1)}
            maxLength={longest}
            value={text}
            onChange={({ target }) => onType(texts.map((each, at) => (at === index ? target.value : each)))}
            onKeyDown={onKeyDown}
          />
        </div>
      ))}
      <div className="buttons">
        <button type="button" className="primary" title="Entrée" onClick={() => end(true)}>
          Valider
        </button>
        <button type="button" title="Échap" onClick={() => end(false)}>
          Annuler
        </button>
      </div>
      {renderMore?.(texts.map(tidy))}
    </div>
  );
}
