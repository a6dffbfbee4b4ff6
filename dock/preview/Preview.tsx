import { useLayoutEffect, useMemo, useRef } from 'react';
import { marginOf } from '../../overlay/view/look';
import { Subtitles } from '../../overlay/view/Subtitles';
import { sameJson } from '../../shared/base/json';
import { useValue } from '../../shared/base/use-value';
import type { Settings } from '../../shared/settings/schema';
import { asShown } from '../../shared/show/picture/selection';
import { capitalised } from '../base/wording';
import { AIR_STATES } from '../state/air';
import { useEditor } from '../state/context';
import { useAir } from '../state/use-air';
import { contrastsBadly } from './contrast';
import { findPageSize } from './page-size';
import { Screen } from './Screen';
import { sampleLines } from './sample';

const LONG_BACKLOG_S = 8;
/** What a strip shows of the page's width and of its margin, in the page's pixels. */
const STRIP = { leastWidth: 1152, margin: 24 };

/** What the view draws of each line, as `fr:12`. Rows that have scrolled away are in hidden elements. */
function readDrawn(frame: HTMLElement, languages: string[]): Record<string, string> {
  const isDrawn = (node: Node) => !(node instanceof HTMLElement && node.style.display === 'none');
  const drawn: Record<string, string> = {};
  for (const line of Array.from(frame.querySelectorAll<HTMLElement>('[data-line]:not([hidden])'))) {
    const lang = languages[line.closest('[data-second]') ? 1 : 0];
    const texts = Array.from(line.childNodes, (node) => (isDrawn(node) ? node.textContent : ''));
    drawn[`${lang}:${line.dataset.id?.replace(/.*:/, '')}`] = texts.join('');
  }
  return drawn;
}

/** In a strip, only the text's own width shows, at the edge where it stands. */
function cropToText(settings: Settings) {
  const { width, height } = findPageSize(settings.extras);
  const share = /%$/.test(settings.maxWidth) ? Number.parseFloat(settings.maxWidth) / 100 : 1;
  const margin = (height * marginOf(settings)) / 100;
  return { width: Math.max(STRIP.leastWidth, width * Math.min(1, share)), margin: margin - STRIP.margin };
}

/** Only an overlay's own report makes it « À l’antenne ». */
function AirLabel({ sample }: { sample: boolean }) {
  const editor = useEditor();
  const { state, overlayOpen, isInStep, report } = useAir(editor, editor.page);
  const [label, tone] = AIR_STATES[state];
  if (state === 'hidden') return <p data-tone={tone}>Sous-titres masqués</p>;
  if (!isInStep)
    return <p data-tone="warning">Aperçu · l’antenne a {report?.backlog ?? 0} s de retard de lecture</p>;
  if (overlayOpen && ['onAir', 'message', 'cue'].includes(state))
    return <p data-tone="good">{capitalised(AIR_STATES.onAir[0])}</p>;
  const cause = ['preview', 'empty', 'onAir'].includes(state) ? '' : ` · ${label}`;
  return sample ? <p data-tone="warning">Exemple</p> : <p data-tone={tone}>{`Aperçu${cause}`}</p>;
}

export function Preview() {
  const { page, tab, isWide, settings, mirrors } = useEditor();
  const { rulers, drawn } = mirrors[page];
  const onAir = useValue(mirrors[page].picture);
  const backlog = Math.max(0, ...(onAir?.blocks ?? []).map((block) => block.backlog));
  const frame = useRef<HTMLElement>(null);
  const size = findPageSize(settings.extras);
  const isStrip = !isWide && tab === 'direct';
  const idle =
    onAir?.message.length === 0 && !onAir.cue && onAir.blocks.every(({ lines }) => lines.length === 0);

  const picture = useMemo(() => {
    if (!onAir || !idle || tab !== 'style') return onAir;
    return {
      ...onAir,
      blocks: onAir.blocks.map((block) => ({ ...block, lines: asShown(sampleLines(block.lang), 'sample') })),
    };
  }, [onAir, idle, tab]);

  useLayoutEffect(() => {
    const isLive = onAir && !idle && !onAir.cue && onAir.message.length === 0;
    const next =
      isLive && frame.current
        ? readDrawn(
            frame.current,
            onAir.blocks.map(({ lang }) => lang),
          )
        : {};
    if (!sameJson(next, drawn.get())) drawn.set(next);
  });

  return (
    <section className="preview" aria-label="Aperçu" ref={frame} data-strip={isStrip || undefined}>
      <Screen
        size={size}
        crop={isStrip ? cropToText(settings) : undefined}
        fromTop={settings.extras.position === 'top'}
      >
        {picture && <Subtitles key={page} picture={picture} page={page} size={size} rulers={rulers} />}
      </Screen>
      {/* Over the picture, so that no control moves when a warning appears in mid-drag. */}
      <div className="preview-labels" data-position={settings.extras.position}>
        {onAir && <AirLabel sample={picture !== onAir} />}
        {backlog > 0 && (
          <p data-tone={backlog < LONG_BACKLOG_S ? undefined : 'warning'}>
            Retard de lecture : environ {backlog} s
          </p>
        )}
        {tab === 'style' && contrastsBadly(settings) && (
          <p data-tone="warning">Contraste faible entre le texte et son fond.</p>
        )}
      </div>
    </section>
  );
}
