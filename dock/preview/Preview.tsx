import { useLayoutEffect, useMemo, useRef, useState } from 'react';
import { Subtitles } from '../../overlay/view/Subtitles';
import { sameJson } from '../../shared/json';
import { createValue, type Observable, observe } from '../../shared/observable';
import type { Ruler } from '../../shared/pace/ruler';
import type { Settings } from '../../shared/settings/schema';
import { createPicture } from '../../shared/show/picture';
import { asShown } from '../../shared/show/selection';
import { useValue } from '../../shared/use-value';
import { useEditor } from '../state/context';
import { contrastsBadly } from './contrast';
import { sampleLines } from './sample';
import './preview.css';

const PAGE = { width: 1920, height: 1080 };
const LONG_BACKLOG_S = 8;

function useScale() {
  const frame = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState(0.15);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setScale((entry?.contentRect.width || 1) / PAGE.width));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return { frame, scale };
}

/** What this page's overlay shows, worked out by the same code from the same text. */
function useOnAir(rulers: Observable<Ruler[]>) {
  const { services, drafts, page } = useEditor();
  const source = services.sources.dock;
  const picture = useMemo(() => {
    const settings = createValue<Settings | null>(null, (set) =>
      observe(drafts[page].state, ({ loaded, onAir }) => {
        if (loaded && !sameJson(onAir, settings.get())) set(onAir);
      }),
    );
    return createPicture(settings, source, page, { firstLoad: true, rulers });
  }, [drafts, source, page, rulers]);
  return useValue(picture);
}

export function Preview() {
  const { page, settings } = useEditor();
  const [rulers] = useState(() => createValue<Ruler[]>([]));
  const onAir = useOnAir(rulers);
  const backlog = Math.max(0, ...(onAir?.blocks ?? []).map((block) => block.backlog));
  const { frame, scale } = useScale();
  const hidden = onAir?.settings.hideSubtitles;
  const idle = onAir?.message.length === 0 && onAir.blocks.every(({ lines }) => lines.length === 0);

  const picture = useMemo(() => {
    if (!onAir || !idle) return onAir;
    return {
      ...onAir,
      blocks: onAir.blocks.map((block) => ({ ...block, lines: asShown(sampleLines(block.lang), 'sample') })),
    };
  }, [onAir, idle]);

  return (
    <section className="preview" aria-label="Aperçu">
      <div className="preview-frame chequered" ref={frame}>
        <div className="preview-page" style={{ ...PAGE, transform: `scale(${scale})` }} aria-hidden="true">
          {picture && <Subtitles picture={picture} page={page} size={PAGE} rulers={rulers} />}
        </div>
        {/* Over the picture, so that no control moves when a warning appears in mid-drag. */}
        <div className="preview-labels" data-position={settings.extras.position}>
          {onAir && (
            <p data-tone={hidden ? 'error' : idle ? 'warning' : 'good'}>
              {hidden ? 'Sous-titres masqués' : idle ? 'Exemple : rien à l’antenne' : 'À l’antenne'}
            </p>
          )}
          {backlog > 0 && (
            <p data-tone={backlog < LONG_BACKLOG_S ? undefined : 'warning'}>
              Retard de lecture : environ {backlog} s
            </p>
          )}
          {contrastsBadly(settings) && (
            <p data-tone="warning">Contraste faible entre le texte et son fond.</p>
          )}
        </div>
      </div>
    </section>
  );
}
