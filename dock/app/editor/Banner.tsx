// What stands in for the live text, and the way back to it.
import type { ReactNode } from 'react';
import { useValue } from '../../../shared/base/use-value';
import { findCue, labelCue } from '../../../shared/settings/script';
import { COMMANDS } from '../../../shared/show/commands/commands';
import { stripTags } from '../../../shared/text/language/italics';
import { focusCues } from '../../script/focus';
import { useScript } from '../../script/use-script';
import { useEditor, useStored } from '../../state/context';
import { useAir } from '../../state/use-air';

/** A message has its `text` here, as a warning. So has a cue that its list no longer holds. */
function Frame({ title, text, children }: { title: string; text?: string; children: ReactNode }) {
  return (
    <div className="banner strip" data-tone={text && 'warning'}>
      <p>
        <b>{title}</b> <span className="one-line">{text}</span>
      </p>
      {children}
    </div>
  );
}

export function Banner() {
  const editor = useEditor();
  const { services, settings, page, mirrors, run } = editor;
  const { onAir } = useStored();
  const { state, overlayOpen, report } = useAir(editor, page);
  const script = useScript(page) ?? null;
  const picture = useValue(mirrors[page].picture);
  const aired = picture?.settings.show.cue;
  const message = settings.show.message?.trim() || onAir.show.message?.trim();
  const back = (
    <button
      type="button"
      onClick={() => {
        void run(COMMANDS.live(script, services.scripts.now()));
        // This button is about to go.
        document.querySelector<HTMLElement>('[role=tab][aria-selected=true]')?.focus();
        focusCues();
      }}
    >
      Retour au direct
    </button>
  );

  if (message) {
    const shows = (state === 'message' || state === 'captionsOnly') && message === onAir.show.message?.trim();
    const fate = overlayOpen && state === 'message' ? 'à l’antenne' : 'envoyé';
    return (
      <Frame title={`Message ${shows ? fate : 'en attente'}`} text={message}>
        {back}
      </Frame>
    );
  }
  if (!aired) return null;
  const fate = state === 'cue' ? (overlayOpen && report?.cue === aired.n ? ' à l’antenne' : ' envoyée') : '';
  const number =
    script?.id === aired.script && findCue(script, aired.n) ? ` ${labelCue(script, aired.n)}` : '';
  const words = aired.shown.flatMap(({ texts }) => texts).find(Boolean);
  if (!words) return <Frame title="Blanc">{back}</Frame>;
  return (
    <Frame title={`Réplique${number}${fate}`} text={script && !number ? stripTags(words) : undefined}>
      {back}
    </Frame>
  );
}
