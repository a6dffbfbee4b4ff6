import { useLayoutEffect, useRef, useState } from 'react';
import { isRightToLeft } from '../../../shared/text/language/direction';
import { Correction } from '../../controls/Correction';
import { once } from '../../controls/once';
import type { Outcome } from '../../state/save-queue';
import type { Item } from './items';

const LONGEST_CORRECTION = 1000;

interface Props {
  item: Item;
  /** A text as the glossary and the masks leave it. */
  asShown(text: string): string;
  /** The seconds that are left to act before it airs; `null` once it has. */
  seconds: number | null;
  namesLanguage: boolean;
  /** What a removed line had been retyped as. */
  former: string | undefined;
  /** Whether it must keep its height, so that the items below it stay where they are. */
  frozen: boolean;
  typing: boolean;
  onTyping(typing: boolean): void;
  /** An empty text removes the line, and `null` puts it back. */
  onEdit(item: Item, text: string | null): Promise<Outcome>;
}

export function LineItem({
  item,
  asShown,
  seconds,
  namesLanguage,
  former,
  frozen,
  typing,
  onTyping,
  onEdit,
}: Props) {
  const element = useRef<HTMLLIElement>(null);
  /** A correction replaces the words that its field was opened on, whatever has been said since. */
  const seen = useRef(item);
  if (!typing) seen.current = item;
  const retyped = item.edit?.text ?? null;
  /** An edit that has been asked for, and what the line was under then. */
  const [asked, setAsked] = useState<{ over: string | null; failed?: boolean } | null>(null);
  const waiting = asked?.over === retyped ? asked : null;
  if (asked && !waiting) setAsked(null);

  useLayoutEffect(() => {
    const style = element.current?.style;
    if (style) style.height = '';
    if (style && frozen && !typing) style.height = `${element.current?.getBoundingClientRect().height}px`;
  }, [frozen, typing]);

  async function change(text: string | null, target = item) {
    setAsked({ over: retyped });
    const outcome = await onEdit(target, text);
    setAsked((now) => (now && outcome === 'waiting' ? { ...now, failed: true } : null));
  }

  const text = retyped || former || item.text;
  const state = retyped === null ? undefined : retyped ? 'corrigée' : 'retirée';
  const notes = [
    namesLanguage && item.lang.toUpperCase(),
    state,
    item.cleared && 'effacée',
    !state && item.open && 'en cours',
  ];
  return (
    <li
      ref={element}
      data-removed={retyped === '' || undefined}
      data-held={seconds !== null || undefined}
      data-cleared={item.cleared || undefined}
    >
      <div className="line-head">
        <span className="one-line">
          {seconds !== null && <b data-tone="warning">dans {seconds} s </b>}
          {waiting ? (
            <b data-tone={waiting.failed ? 'error' : undefined}>
              {waiting.failed ? 'non enregistré' : 'envoi…'}
            </b>
          ) : (
            notes.filter(Boolean).join(' · ')
          )}
        </span>
        <button type="button" onClick={once(() => change(retyped === '' ? (former ?? null) : ''))}>
          {retyped === '' ? 'Rétablir' : 'Retirer'}
        </button>
        <button type="button" aria-expanded={typing} onClick={once(() => onTyping(!typing))}>
          Corriger
        </button>
      </div>
      {typing ? (
        <Correction
          start={[text]}
          longest={LONGEST_CORRECTION}
          onEnd={([typed] = []) => {
            onTyping(false);
            if (typed !== undefined && typed !== retyped) void change(typed, seen.current);
          }}
        />
      ) : (
        <p
          className="line-text"
          dir={isRightToLeft(text, item.lang) ? 'rtl' : 'ltr'}
          title={retyped ? `Reçu : ${item.text}` : undefined}
        >
          {asShown(text) || text}
        </p>
      )}
    </li>
  );
}
