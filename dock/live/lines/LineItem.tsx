import { Pencil, Undo, X } from 'lucide-react';
import { useLayoutEffect, useRef, useState } from 'react';
import { isRightToLeft } from '../../../shared/text/language/direction';
import { Correction } from '../../controls/Correction';
import { IconButton } from '../../controls/IconButton';
import { once } from '../../controls/once';
import type { Typed } from '../../controls/use-corrections';
import type { Outcome } from '../../state/save-queue';
import type { Item } from './items';

const LONGEST_CORRECTION = 1000;
const AIR = { confirmed: 'à l’antenne', expected: 'dans l’aperçu' };

interface Props {
  item: Item;
  /** Its text as the edits, the glossary and the masks leave it. */
  shown: string;
  /** Set if the preview draws it. Only an overlay's own report confirms that. */
  air?: keyof typeof AIR;
  /** The seconds that are left to act before it airs; `null` once it has. */
  seconds: number | null;
  namesLanguage: boolean;
  /** What a removed line had been retyped as. */
  former: string | undefined;
  /** Whether it must keep its height, so that the items below it stay where they are. */
  frozen: boolean;
  typed?: Typed;
  onOpen(): void;
  onType(texts: string[]): void;
  onClose(): void;
  /** An empty text removes the line, and `null` puts it back. */
  onEdit(text: string | null): Promise<Outcome>;
  onCorrect(text: string): Promise<Outcome>;
}

export function LineItem(props: Props) {
  const {
    item,
    shown,
    air,
    seconds,
    namesLanguage,
    former,
    frozen,
    typed,
    onOpen,
    onType,
    onClose,
    onEdit,
    onCorrect,
  } = props;
  const element = useRef<HTMLLIElement>(null);
  const pencil = useRef<HTMLButtonElement>(null);
  const retyped = item.edit?.text ?? null;
  const isRemoved = retyped === '';
  /** An edit that has been asked for, and what the line was under then. */
  const [asked, setAsked] = useState<{ over: string | null; failed?: boolean } | null>(null);
  const waiting = asked?.over === retyped ? asked : null;
  if (asked && !waiting) setAsked(null);

  const keepsHeight = frozen && !typed;
  useLayoutEffect(() => {
    const style = element.current?.style;
    if (style) style.height = keepsHeight ? `${element.current?.getBoundingClientRect().height}px` : '';
  }, [keepsHeight]);

  async function follow(edit: Promise<Outcome>) {
    setAsked({ over: retyped });
    const outcome = await edit;
    setAsked((now) => (now && outcome === 'waiting' ? { ...now, failed: true } : null));
    return outcome;
  }

  async function endCorrection([text]: string[] = []) {
    pencil.current?.focus({ preventScroll: true });
    const isChanged = text !== undefined && text !== typed?.start[0];
    if (!isChanged || (await follow(onCorrect(text))) !== 'refused') onClose();
  }

  const notes = [
    namesLanguage && item.lang.toUpperCase(),
    retyped && 'corrigée',
    item.cleared ? 'effacée' : item.covered && 'non affichée',
  ];
  const look = [isRemoved && 'retirée', retyped === null && item.open && 'en cours', air && AIR[air]];
  return (
    <li
      ref={element}
      title={look.filter(Boolean).join(', ')}
      data-air={air}
      data-open={item.open || undefined}
      data-removed={isRemoved || undefined}
      data-held={item.held || undefined}
      data-typing={typed && ''}
    >
      {!typed && (
        <p
          dir={isRightToLeft(shown, item.lang) ? 'rtl' : 'ltr'}
          title={retyped ? `Reçu : ${item.text}` : undefined}
        >
          {shown}
        </p>
      )}
      {typed && (
        <Correction texts={typed.texts} longest={LONGEST_CORRECTION} onType={onType} onEnd={endCorrection} />
      )}
      <small data-tone={waiting?.failed ? 'error' : undefined}>
        {waiting ? (waiting.failed ? 'non enregistré' : 'envoi…') : notes.filter(Boolean).join(' · ')}{' '}
        {seconds !== null && <b data-tone="warning">{seconds} s</b>}
      </small>
      <IconButton
        hidden={typed && !isRemoved}
        icon={isRemoved ? Undo : X}
        label={isRemoved ? 'Rétablir' : 'Retirer'}
        onClick={once(() => follow(onEdit(isRemoved ? (former ?? null) : '')))}
      />
      <IconButton
        ref={pencil}
        icon={Pencil}
        label="Corriger"
        aria-expanded={Boolean(typed)}
        onClick={onOpen}
      />
    </li>
  );
}
