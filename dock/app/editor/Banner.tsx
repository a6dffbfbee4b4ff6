// Names the message or the cue that covers the live text, with a button to return to it.
import { useValue } from '../../../shared/base/use-value';
import { findCue, labelCue } from '../../../shared/settings/script';
import { COMMANDS } from '../../../shared/show/commands/commands';
import { stripItalicTags } from '../../../shared/text/language/italics';
import { focusCues } from '../../script/focus';
import { useScript } from '../../script/use-script';
import type { Air } from '../../state/air';
import { useEditor, usePageState } from '../../state/context';
import { useAir } from '../../state/use-air';

/** `text` is shown as a warning. It is a message's text, or that of a cue which its script no longer holds. */
function Frame({ title, text, onReturn }: { title: string; text?: string; onReturn(): void }) {
  return (
    <div className="banner strip" data-tone={text && 'warning'}>
      <p>
        <b>{title}</b> <span className="one-line">{text}</span>
      </p>
      <button type="button" onClick={onReturn}>
        Retour au direct
      </button>
    </div>
  );
}

function describeMessageState({ state, overlayOpen }: Air, isStored: boolean): string {
  const isSent = isStored && (state === 'message' || state === 'captionsOnly');
  if (!isSent) return 'en attente';
  return overlayOpen && state === 'message' ? 'à l’antenne' : 'envoyé';
}

function describeCueState({ state, overlayOpen, report }: Air, rank: number): string {
  if (state !== 'cue') return '';
  return overlayOpen && report?.cue === rank ? ' à l’antenne' : ' envoyée';
}

export function Banner() {
  const editor = useEditor();
  const { services, settings, page, mirrors, run } = editor;
  const { onAir } = usePageState();
  const air = useAir(editor, page);
  const script = useScript(page) ?? null;
  const cue = useValue(mirrors[page].picture)?.settings.show.cue;
  const storedMessage = onAir.show.message?.trim();
  const message = settings.show.message?.trim() || storedMessage;

  function returnToLive() {
    void run(COMMANDS.live(script, services.scripts.now()));
    // The button is about to vanish, so the focus needs another home.
    document.querySelector<HTMLElement>('[role=tab][aria-selected=true]')?.focus();
    focusCues();
  }

  if (message) {
    const title = `Message ${describeMessageState(air, message === storedMessage)}`;
    return <Frame title={title} text={message} onReturn={returnToLive} />;
  }
  if (!cue) return null;
  const words = cue.shown.flatMap(({ texts }) => texts).find(Boolean);
  if (!words) return <Frame title="Blanc" onReturn={returnToLive} />;
  const isInScript = script?.id === cue.script && findCue(script, cue.n);
  const number = isInScript ? ` ${labelCue(script, cue.n)}` : '';
  return (
    <Frame
      title={`Réplique${number}${describeCueState(air, cue.n)}`}
      text={script && !isInScript ? stripItalicTags(words) : undefined}
      onReturn={returnToLive}
    />
  );
}
