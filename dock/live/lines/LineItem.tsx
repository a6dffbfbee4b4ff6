import { Pencil, Undo, X } from 'lucide-react';
import { useLayoutEffect, useRef, useState } from 'react';
import { isRightToLeft } from '../../../shared/text/language/direction';
import { Correction } from '../../controls/Correction';
import { ignoreDoubleClick } from '../../controls/double-click';
import { IconButton } from '../../controls/IconButton';
import type { OpenCorrection } from '../../controls/use-corrections';
import type { Outcome } from '../../state/save-queue';
import type { Item } from './items';

const LONGEST_CORRECTION = 1000;
const AIR_LABELS = { confirmed: 'à l’antenne', expected: 'dans l’aperçu' };

interface Props {
  item: Item;
  /** Its text as the edits, the glossary and the masks leave it. */
  shown: string;
  /** Set if the preview draws it. Only an overlay's own report confirms that. */
  air?: keyof typeof AIR_LABELS;
  /** The seconds that are left to act before it airs; `null` once it has. */
  secondsLeft: number | null;
  showsLanguage: boolean;
  /** What a removed line had been retyped as. */
  formerCorrection: string | undefined;
  /** Whether it must keep its height, so that the items below it stay where they are. */
  isFrozen: boolean;
  /** Set while its correction field is open. */
  typed?: OpenCorrection;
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
    secondsLeft,
    showsLanguage,
    formerCorrection,
    isFrozen,
    typed,
    onOpen,
    onType,
    onClose,
    onEdit,
    onCorrect,
  } = props;
  const element = useRef<HTMLLIElement>(null);
  const pencil = useRef<HTMLButtonElement>(null);
  const editText = item.edit?.text ?? null;
  const isRemoved = editText === '';
  /** An edit that is being saved. It is over once the line no longer has the edit that it had before. */
  const [save, setSave] = useState<{ textBefore: string | null; hasFailed?: boolean } | null>(null);
  const pendingSave = save?.textBefore === editText ? save : null;
  if (save && !pendingSave) setSave(null);

  const keepsHeight = isFrozen && !typed;
  useLayoutEffect(() => {
    const style = element.current?.style;
    if (style) style.height = keepsHeight ? `${element.current?.getBoundingClientRect().height}px` : '';
  }, [keepsHeight]);

  async function trackSave(edit: Promise<Outcome>) {
    setSave({ textBefore: editText });
    const outcome = await edit;
    setSave((current) => (current && outcome === 'waiting' ? { ...current, hasFailed: true } : null));
    return outcome;
  }

  async function endCorrection([text]: string[] = []) {
    pencil.current?.focus({ preventScroll: true });
    const isChanged = text !== undefined && text !== typed?.start[0];
    if (!isChanged) return onClose();
    const outcome = await trackSave(onCorrect(text));
    if (outcome !== 'refused') onClose();
  }

  const notes = [
    showsLanguage && item.lang.toUpperCase(),
    editText && 'corrigée',
    item.cleared ? 'effacée' : item.covered && 'non affichée',
  ];
  const saveNote = pendingSave?.hasFailed ? 'non enregistré' : 'envoi…';
  const titleParts = [
    isRemoved && 'retirée',
    editText === null && item.open && 'en cours',
    air && AIR_LABELS[air],
  ];
  return (
    <li
      ref={element}
      title={titleParts.filter(Boolean).join(', ')}
      data-air={air}
      data-open={item.open || undefined}
      data-removed={isRemoved || undefined}
      data-held={item.isDelayed || undefined}
      data-typing={typed && ''}
    >
      {!typed && (
        <p
          dir={isRightToLeft(shown, item.lang) ? 'rtl' : 'ltr'}
          title={editText ? `Reçu : ${item.text}` : undefined}
        >
          {shown}
        </p>
      )}
      {typed && (
        <Correction
          texts={typed.texts}
          maxLength={LONGEST_CORRECTION}
          onType={onType}
          onEnd={endCorrection}
        />
      )}
      <small data-tone={pendingSave?.hasFailed ? 'error' : undefined}>
        {pendingSave ? saveNote : notes.filter(Boolean).join(' · ')}{' '}
        {secondsLeft !== null && <b data-tone="warning">{secondsLeft} s</b>}
      </small>
      <IconButton
        hidden={typed && !isRemoved}
        icon={isRemoved ? Undo : X}
        label={isRemoved ? 'Rétablir' : 'Retirer'}
        onClick={ignoreDoubleClick(() => trackSave(onEdit(isRemoved ? (formerCorrection ?? null) : '')))}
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
