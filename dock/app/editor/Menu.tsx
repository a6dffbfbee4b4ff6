import { EllipsisVertical, Eye, EyeOff, House, Keyboard, RotateCcw } from 'lucide-react';
import { useRef, useState } from 'react';
import { Link } from 'wouter';
import { PAGE_IDS } from '../../../shared/base/pages';
import { useValue } from '../../../shared/base/use-value';
import { IconButton } from '../../controls/IconButton';
import { useDismiss } from '../../controls/use-dismiss';
import { useNewSession } from '../../live/use-new-session';
import { useEditor } from '../../state/context';

export function Menu() {
  const { services, loaded, pageSettings, tab, isWide, goTo, setTyping } = useEditor();
  const states = [useValue(pageSettings[1].state), useValue(pageSettings[2].state)];
  const isAllHidden = states.every(({ onAir }) => onAir.hideSubtitles);
  const frame = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  const startNewSession = useNewSession();
  useDismiss(frame, isOpen, () => setOpen(false));

  function closeAndRun(action: () => unknown) {
    setOpen(false);
    opener.current?.focus();
    action();
  }

  function toggleAll() {
    for (const page of PAGE_IDS)
      void pageSettings[page].edit({ hideSubtitles: !isAllHidden }, { keepsLanguage: true });
  }

  function startTyping() {
    setTyping(true);
    goTo(isWide ? tab : 'direct', 'typed');
  }

  return (
    <div className="menu" ref={frame}>
      <IconButton
        ref={opener}
        icon={EllipsisVertical}
        label="Menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      />
      {isOpen && (
        <div className="floating">
          <button type="button" className="quiet" disabled={!loaded} onClick={() => closeAndRun(toggleAll)}>
            {isAllHidden ? <Eye /> : <EyeOff />}
            {isAllHidden ? 'Tout afficher' : 'Tout masquer'}
          </button>
          <button
            type="button"
            className="quiet"
            disabled={!loaded}
            onClick={() => closeAndRun(startNewSession)}
          >
            <RotateCcw />
            Nouvelle séance
          </button>
          {services.connection.server && (
            <button
              type="button"
              className="quiet"
              disabled={!loaded}
              onClick={() => closeAndRun(startTyping)}
            >
              <Keyboard />
              Saisir du texte
            </button>
          )}
          <Link href="/">
            <House />
            Accueil
          </Link>
        </div>
      )}
    </div>
  );
}
