import { useLayoutEffect, useMemo, useRef, useState } from 'react';
import { Subtitles } from '../../overlay/view/Subtitles';
import { useValue } from '../../shared/base/use-value';
import { asShown } from '../../shared/show/picture/selection';
import { capitalised } from '../base/wording';
import { AIR_STATES } from '../state/air';
import { useEditor } from '../state/context';
import { useAir } from '../state/use-air';
import { contrastsBadly } from './contrast';
import { sampleLines } from './sample';
import './preview.css';

export const PAGE = { width: 1920, height: 1080 };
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

/** Only an overlay's own report makes it « À l’antenne ». */
function AirLabel({ sample }: { sample: boolean }) {
  const editor = useEditor();
  const { state, overlayOpen } = useAir(editor, editor.page);
  const [label, tone] = AIR_STATES[state];
  if (state === 'hidden') return <p data-tone={tone}>Sous-titres masqués</p>;
  if (overlayOpen && ['onAir', 'message', 'cue'].includes(state))
    return <p data-tone="good">{capitalised(AIR_STATES.onAir[0])}</p>;
  const cause = ['preview', 'empty', 'onAir'].includes(state) ? '' : ` · ${label}`;
  return <p data-tone={sample ? 'warning' : tone}>{`${sample ? 'Exemple · ' : ''}Aperçu${cause}`}</p>;
}

export function Preview() {
  const { page, settings, mirrors } = useEditor();
  const { rulers } = mirrors[page];
  const onAir = useValue(mirrors[page].picture);
  const backlog = Math.max(0, ...(onAir?.blocks ?? []).map((block) => block.backlog));
  const { frame, scale } = useScale();
  const idle =
    onAir?.message.length === 0 && !onAir.cue && onAir.blocks.every(({ lines }) => lines.length === 0);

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
          {picture && <Subtitles key={page} picture={picture} page={page} size={PAGE} rulers={rulers} />}
        </div>
        {/* Over the picture, so that no control moves when a warning appears in mid-drag. */}
        <div className="preview-labels" data-position={settings.extras.position}>
          {onAir && <AirLabel sample={idle} />}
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
