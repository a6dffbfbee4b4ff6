import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { dropSecondClick } from './double-click';

interface Props {
  /** Each text gets a field. */
  texts: string[];
  labels?: string[];
  /** A short name beside each field. */
  captions?: string[];
  /** Set if the item has just been added to its list, and must take the keyboard. */
  isNew?: boolean;
  maxLength: number;
  /** Whether a text may hold several lines. Shift+Enter then starts one. */
  isMultiline?: boolean;
  onType(texts: string[]): void;
  /** It gets no texts if the operator cancels. */
  onEnd(texts?: string[]): void;
  /** More buttons, given the texts as they would be applied. */
  renderMore?(texts: string[]): ReactNode;
}

/** Each run of spaces or control characters becomes one space. A lone no-break space stays, as French needs it. */
const collapseSpaces = (text: string) =>
  text.replace(/[\s\p{Cc}]+/gu, (spaces) => (/^[\u00a0\u202f]$/.test(spaces) ? spaces : ' ')).trim();

/** A field in a narrow dock holds about 34 characters a row. */
const estimateRows = (text: string) =>
  Math.min(5, Math.ceil((text.length + 8) / 34) + text.split('\n').length - 1);

/** The fields in which the operator retypes an item of a list, such as a line or a cue. */
export function Correction(props: Props) {
  const {
    texts,
    labels = ['Correction'],
    captions,
    isNew,
    maxLength,
    isMultiline = false,
    onType,
    onEnd,
    renderMore,
  } = props;
  const firstField = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    // The field only takes the keyboard from the button that opened it. It must not when it is merely drawn
    // again, as when the operator comes back to this page or scrolls back to this item.
    const owner = firstField.current?.closest(isNew ? 'ol' : 'li');
    if (!firstField.current || !owner?.contains(document.activeElement)) return;
    firstField.current.focus();
    firstField.current.setSelectionRange(maxLength, maxLength);
    firstField.current.closest('.correction')?.scrollIntoView({ block: 'nearest' });
  }, [maxLength, isNew]);

  const tidyText = (text: string) =>
    (isMultiline ? text.split('\n') : [text]).map(collapseSpaces).filter(Boolean).join('\n');

  function end(isConfirmed: boolean) {
    dropSecondClick();
    onEnd(isConfirmed ? texts.map(tidyText) : undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    const isEnter = event.key === 'Enter' && !(isMultiline && event.shiftKey);
    const endsCorrection = isEnter || event.key === 'Escape';
    if (!endsCorrection || event.nativeEvent.isComposing) return;
    event.preventDefault();
    end(isEnter);
  }

  return (
    <div className="correction stack">
      {texts.map((text, index) => (
        <div key={labels[index]} className="captioned" data-caption={captions?.[index] || undefined}>
          <textarea
            ref={index === 0 ? firstField : undefined}
            aria-label={labels[index]}
            dir="auto"
            rows={estimateRows(text)}
            maxLength={maxLength}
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
      {renderMore?.(texts.map(tidyText))}
    </div>
  );
}
