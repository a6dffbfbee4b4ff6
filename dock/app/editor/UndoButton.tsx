import { Undo2 } from 'lucide-react';
import { useEffect } from 'react';
import { useLatest } from '../../../shared/base/use-latest';
import { useValue } from '../../../shared/base/use-value';
import { ignoreDoubleClick } from '../../controls/double-click';
import { IconButton } from '../../controls/IconButton';
import { useEditor } from '../../state/context';
import type { History, Step } from '../../state/undo';

/**
 * Whether Ctrl+Z is left to the browser: in a dialog, or in a text field that holds prose or has just been
 * emptied.
 */
function isFieldUndo(target: EventTarget | null, typedIn: EventTarget | null): boolean {
  if (target instanceof Element && target.closest('dialog')) return true;
  if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return false;
  const isProse = target.matches('textarea, [type=password], [type=text]') && !target.closest('#style');
  return isProse && (target.value !== '' || target === typedIn);
}

const isUndoKey = ({ ctrlKey, metaKey, shiftKey, key }: KeyboardEvent) =>
  (ctrlKey || metaKey) && !shiftKey && key.toLowerCase() === 'z';

/** Listens for Ctrl+Z, and tells the history when a drag starts and ends. */
function useUndoGestures(history: History, undo: () => void) {
  const onUndo = useLatest(undo);
  useEffect(() => {
    let typedIn: EventTarget | null = null;
    function onEvent(event: Event) {
      const { type, target } = event;
      if (type.startsWith('pointer')) return history.notePointer(type === 'pointerdown');
      if (type === 'input') typedIn = target;
      if (type === 'submit') typedIn = null;
      if (!(event instanceof KeyboardEvent) || !isUndoKey(event) || isFieldUndo(target, typedIn)) return;
      event.preventDefault();
      if (!event.repeat) onUndo();
    }
    const events = ['pointerdown', 'pointerup', 'pointercancel', 'input', 'submit', 'keydown'];
    for (const type of events) addEventListener(type, onEvent, true);
    return () => {
      for (const type of events) removeEventListener(type, onEvent, true);
    };
  }, [history, onUndo]);
}

export function UndoButton() {
  const { history, pageSettings, page, say } = useEditor();
  const next = useValue(history.next);
  const describe = (step: Step) => (step.page === page ? step.label : `${step.label} (page ${step.page})`);

  async function undo() {
    if (next && history.needsWarning())
      return say(
        `Cette commande ne s’annule pas. Appuyez encore pour annuler : ${describe(next)}.`,
        'warning',
      );
    const isHidden = () => pageSettings[next?.page ?? page].state.get().onAir.hideSubtitles;
    const wasHidden = isHidden();
    const step = await history.undo();
    const visibilityNote = wasHidden && !isHidden() ? ' Les sous-titres sont maintenant affichés.' : '';
    if (step) say(`Annulé : ${describe(step)}.${visibilityNote}`, 'warning', history.next);
  }
  useUndoGestures(history, undo);

  return (
    <IconButton
      icon={Undo2}
      label="Annuler la modification"
      title={next ? `Annuler : ${describe(next)} (Ctrl+Z)` : 'Aucune modification à annuler'}
      disabled={!next}
      onClick={ignoreDoubleClick(undo)}
    />
  );
}
