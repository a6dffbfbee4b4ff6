import { ArrowDownToLine, ArrowUpFromLine, Eraser, Eye, EyeOff } from 'lucide-react';
import { Link } from 'wouter';
import { PAGE_IDS, PAGES, type PageId } from '../../../shared/base/pages';
import { useValue } from '../../../shared/base/use-value';
import { COMMANDS } from '../../../shared/show/commands/commands';
import { listShownLanguages } from '../../../shared/show/take-back/make-clear';
import { formatDuration } from '../../base/wording';
import { ignoreDoubleClick } from '../../controls/double-click';
import { Icon } from '../../controls/IconButton';
import { clearPage } from '../../live/clear';
import { AIR_STATES } from '../../state/air';
import { useEditor, usePageState } from '../../state/context';
import { useAir } from '../../state/use-air';
import { Menu } from './Menu';
import { UndoButton } from './UndoButton';
import './top-bar.css';

function PageLink({ id }: { id: PageId }) {
  const editor = useEditor();
  const { loaded, onAir } = useValue(editor.pageSettings[id].state);
  const { state, ageMs } = useAir(editor, id);
  const [label, tone] = AIR_STATES[state];
  const isCurrent = id === editor.page;
  const age = ageMs === null || onAir.show.cue ? '' : formatDuration(ageMs);
  return (
    <div
      className="page-link"
      data-current={isCurrent || undefined}
      title={age && `Texte modifié il y a ${age}`}
    >
      <Link href={PAGES[id].editorRoute} aria-current={isCurrent ? 'page' : undefined}>
        Page {id}
      </Link>{' '}
      {loaded && listShownLanguages(onAir).join('+').toUpperCase()}
      {/* Many shows use one page only, so the other one having no overlay is not a warning. */}
      <span className="one-line" data-tone={state === 'noOverlay' && !isCurrent ? undefined : tone}>
        {label}
        {age && <span className="age"> · {age}</span>}
      </span>
    </div>
  );
}

/**
 * What the operator must reach without scrolling. « Masquer » only becomes « Afficher » once the hide is
 * stored.
 */
export function TopBar() {
  const editor = useEditor();
  const { loaded, page, run } = editor;
  const { onAir } = usePageState();
  const { hideSubtitles, show } = onAir;

  return (
    <header className="top-bar">
      <nav aria-label="Pages">
        {PAGE_IDS.map((id) => (
          <PageLink key={id} id={id} />
        ))}
      </nav>
      <fieldset className="acts" disabled={!loaded}>
        <button
          type="button"
          className={hideSubtitles ? 'primary' : 'danger'}
          onClick={ignoreDoubleClick(() => run(hideSubtitles ? COMMANDS.show() : COMMANDS.hide()))}
        >
          <Icon of={hideSubtitles ? Eye : EyeOff} />
          {hideSubtitles ? 'Afficher' : 'Masquer'}
        </button>
        <button type="button" onClick={() => clearPage(editor, page)}>
          <Icon of={Eraser} />
          Effacer
        </button>
        <button
          type="button"
          className={show.raised ? 'primary' : undefined}
          onClick={ignoreDoubleClick(() => run(show.raised ? COMMANDS.lower() : COMMANDS.raise()))}
        >
          <Icon of={show.raised ? ArrowDownToLine : ArrowUpFromLine} />
          {show.raised ? 'Rabaisser' : 'Relever'}
        </button>
      </fieldset>
      <div className="tools">
        <UndoButton />
        <Menu />
      </div>
    </header>
  );
}
