import { Link } from 'wouter';
import { PAGE_IDS, PAGES, type PageId } from '../../shared/pages';
import { shownLanguages } from '../../shared/show/clear';
import { COMMANDS } from '../../shared/show/commands';
import { useValue } from '../../shared/use-value';
import { useEditor } from '../state/context';

function PageTab({ id }: { id: PageId }) {
  const { drafts, page } = useEditor();
  const { loaded, loadFailure, onAir } = useValue(drafts[id].state);
  const message = onAir.show.message?.trim();
  const state = onAir.hideSubtitles ? 'masqué' : message ? 'message' : 'visible';
  return (
    <div className="tab" data-current={id === page || undefined}>
      <Link href={PAGES[id].editorRoute} aria-current={id === page ? 'page' : undefined}>
        Page {id}
      </Link>{' '}
      {loaded ? (
        <span data-tone={{ masqué: 'error', message: 'warning', visible: 'good' }[state]}>
          {shownLanguages(onAir).join('+').toUpperCase()} · {state}
        </span>
      ) : (
        <span>{loadFailure ? 'hors ligne' : 'chargement…'}</span>
      )}
    </div>
  );
}

/** What the operator must reach without scrolling. */
export function TopBar() {
  const { settings, loaded, run } = useEditor();
  const { hideSubtitles } = settings;
  const message = settings.show.message?.trim();
  return (
    <header className="top-bar">
      <nav aria-label="Pages">
        {PAGE_IDS.map((id) => (
          <PageTab key={id} id={id} />
        ))}
      </nav>
      <button
        type="button"
        className={hideSubtitles ? 'primary' : 'danger'}
        disabled={!loaded}
        onClick={() => run(hideSubtitles ? COMMANDS.show() : COMMANDS.hide())}
      >
        {hideSubtitles ? 'Afficher' : 'Masquer'}
      </button>
      {message && (
        <div className="message-banner">
          <p>
            <b>{hideSubtitles ? 'Message en attente' : 'Message à l’antenne'}</b> <span>{message}</span>
          </p>
          <button type="button" onClick={() => run(COMMANDS.message(''))}>
            Retour au direct
          </button>
        </div>
      )}
    </header>
  );
}
