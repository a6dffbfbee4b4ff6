import { useLayoutEffect, useRef } from 'react';
import { Link } from 'wouter';
import { PAGE_IDS, PAGES, type PageId } from '../../../shared/base/pages';
import { useValue } from '../../../shared/base/use-value';
import { COMMANDS } from '../../../shared/show/commands/commands';
import { shownLanguages } from '../../../shared/show/take-back/clear';
import { duration } from '../../base/wording';
import { once } from '../../controls/once';
import { clearPage } from '../../live/clear';
import { leaveFocusOnCues } from '../../script/focus';
import { AIR_STATES } from '../../state/air';
import { useEditor } from '../../state/context';
import { useAir } from '../../state/use-air';
import { Banner } from './Banner';

function PageTab({ id }: { id: PageId }) {
  const editor = useEditor();
  const { loaded, onAir } = useValue(editor.drafts[id].state);
  const { state, ageMs } = useAir(editor, id);
  const [label, tone] = AIR_STATES[state];
  const current = id === editor.page;
  return (
    <div className="tab" data-current={current || undefined}>
      <Link href={PAGES[id].editorRoute} aria-current={current ? 'page' : undefined}>
        Page {id}
      </Link>{' '}
      {loaded && shownLanguages(onAir).join('+').toUpperCase()}
      {/* Many shows use one page only. */}
      <span data-tone={state === 'noOverlay' && !current ? undefined : tone}>
        {label}
        {ageMs !== null && !onAir.show.cue && ` · ${duration(ageMs)}`}
      </span>
    </div>
  );
}

/** Tells the stylesheet how tall the bar is, for what must stay just under it. */
function useBarHeight() {
  const bar = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = bar.current;
    const observer = new ResizeObserver(() =>
      element?.parentElement?.style.setProperty('--bar', `${element.offsetHeight}px`),
    );
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return bar;
}

/** What the operator must reach without scrolling. A button only turns into its opposite once it is stored. */
export function TopBar() {
  const editor = useEditor();
  const { onAir, loaded, page, run, say } = editor;
  const { hideSubtitles, show, extras } = onAir;

  function raise() {
    if (extras.position === 'top') return say('Le texte est déjà en haut de l’image.', 'warning');
    return run(COMMANDS.raise());
  }

  return (
    <header className="top-bar" ref={useBarHeight()}>
      <nav aria-label="Pages">
        {PAGE_IDS.map((id) => (
          <PageTab key={id} id={id} />
        ))}
      </nav>
      <fieldset className="acts" disabled={!loaded} onMouseDown={leaveFocusOnCues}>
        <button
          type="button"
          className={hideSubtitles ? 'primary' : 'danger'}
          onClick={once(() => run(hideSubtitles ? COMMANDS.show() : COMMANDS.hide()))}
        >
          {hideSubtitles ? 'Afficher' : 'Masquer'}
        </button>
        <button type="button" onClick={() => clearPage(editor, page)}>
          Effacer
        </button>
        <button
          type="button"
          className={show.raised ? 'primary' : undefined}
          onClick={once(() => (show.raised ? run(COMMANDS.lower()) : raise()))}
        >
          {show.raised ? 'Rabaisser' : 'Relever'}
        </button>
      </fieldset>
      <Banner key={page} />
    </header>
  );
}
