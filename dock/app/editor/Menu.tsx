import { EllipsisVertical, House, RotateCcw } from 'lucide-react';
import { useRef, useState } from 'react';
import { Link } from 'wouter';
import { IconButton } from '../../controls/IconButton';
import { useDismiss } from '../../controls/use-dismiss';
import { useNewSession } from '../../live/use-new-session';
import { useEditor } from '../../state/context';

export function Menu() {
  const { loaded } = useEditor();
  const frame = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  const newSession = useNewSession();
  useDismiss(frame, isOpen, () => setOpen(false));

  function choose(action: () => unknown) {
    setOpen(false);
    opener.current?.focus();
    action();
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
          <button type="button" className="quiet" disabled={!loaded} onClick={() => choose(newSession)}>
            <RotateCcw />
            Nouvelle séance
          </button>
          <Link href="/">
            <House />
            Accueil
          </Link>
        </div>
      )}
    </div>
  );
}
