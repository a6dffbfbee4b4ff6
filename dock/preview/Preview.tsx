import { useLayoutEffect, useMemo, useRef } from 'react';
import { findMarginPercent } from '../../overlay/view/look';
import { Subtitles } from '../../overlay/view/Subtitles';
import { sameJson } from '../../shared/base/json';
import { useValue } from '../../shared/base/use-value';
import type { Settings } from '../../shared/settings/schema';
import { type Picture, showsLiveText } from '../../shared/show/picture/picture';
import { toShownLines } from '../../shared/show/picture/selection';
import { capitalise } from '../base/wording';
import { AIR_STATES } from '../state/air';
import { useEditor } from '../state/context';
import { useAir } from '../state/use-air';
import { hasPoorContrast } from './contrast';
import { findPageSize } from './page-size';
import { Screen } from './Screen';
import { listSampleLines } from './sample';

const LONG_BACKLOG_S = 8;
/** In a narrow « Direct » tab, the preview is a strip. It shows this much of the page, in the page's pixels. */
const STRIP = { minWidth: 1152, margin: 24 };

/** Returns what is visible of each line, under a key such as `fr:12`. Rows that have scrolled away are hidden. */
function readDrawnTexts(frame: HTMLElement, { blocks }: Picture): Record<string, string> {
  const isDrawn = (node: Node) => !(node instanceof HTMLElement && node.style.display === 'none');
  const drawn: Record<string, string> = {};
  for (const line of Array.from(frame.querySelectorAll<HTMLElement>('[data-line]:not([hidden])'))) {
    const lang = blocks[line.closest('[data-second]') ? 1 : 0]?.lang;
    const texts = Array.from(line.childNodes, (node) => (isDrawn(node) ? node.textContent : ''));
    drawn[`${lang}:${line.dataset.id?.replace(/.*:/, '')}`] = texts.join('');
  }
  return drawn;
}

/** In a strip, only the text's own width shows, at the edge where it stands. */
function cropToText(settings: Settings) {
  const { width, height } = findPageSize(settings.extras);
  const share = /%$/.test(settings.maxWidth) ? Number.parseFloat(settings.maxWidth) / 100 : 1;
  const margin = (height * findMarginPercent(settings)) / 100;
  return { width: Math.max(STRIP.minWidth, width * Math.min(1, share)), margin: margin - STRIP.margin };
}

/** Only an overlay's own report lets the label say « À l’antenne ». */
function AirLabel({ showsSample }: { showsSample: boolean }) {
  const editor = useEditor();
  const { state, overlayOpen, isInStep, report } = useAir(editor, editor.page);
  const [label, tone] = AIR_STATES[state];
  if (state === 'hidden') return <p data-tone={tone}>Sous-titres masqués</p>;
  if (showsSample) return <p data-tone="warning">Exemple</p>;
  if (!isInStep)
    return <p data-tone="warning">Aperçu · l’antenne a {report?.backlog ?? 0} s de retard de lecture</p>;
  if (overlayOpen && ['onAir', 'message', 'cue'].includes(state))
    return <p data-tone="good">{capitalise(AIR_STATES.onAir[0])}</p>;
  const cause = ['preview', 'empty', 'onAir'].includes(state) ? '' : ` · ${label}`;
  return <p data-tone={tone}>{`Aperçu${cause}`}</p>;
}

export function Preview() {
  const { page, tab, isWide, settings, mirrors } = useEditor();
  const { rulers, drawnLines } = mirrors[page];
  const onAir = useValue(mirrors[page].picture);
  const backlog = Math.max(0, ...(onAir?.blocks ?? []).map((block) => block.backlog));
  const frame = useRef<HTMLElement>(null);
  const size = findPageSize(settings.extras);
  const isStrip = !isWide && tab === 'direct';
  const isIdle =
    onAir !== null && showsLiveText(onAir) && onAir.blocks.every(({ lines }) => lines.length === 0);

  const picture = useMemo(() => {
    if (!onAir || !isIdle || tab !== 'style') return onAir;
    return {
      ...onAir,
      blocks: onAir.blocks.map((block) => ({
        ...block,
        lines: toShownLines(listSampleLines(block.lang), 'sample'),
      })),
    };
  }, [onAir, isIdle, tab]);

  // The list of lines learns from the preview which words are on screen.
  useLayoutEffect(() => {
    const isLive = onAir && !isIdle && showsLiveText(onAir);
    const texts = isLive && frame.current ? readDrawnTexts(frame.current, onAir) : {};
    if (!sameJson(texts, drawnLines.get())) drawnLines.set(texts);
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
      {/* The labels lie over the picture, so that no control moves when a warning appears in mid-drag. */}
      <div className="preview-labels" data-position={settings.extras.position}>
        {onAir && <AirLabel showsSample={picture !== onAir} />}
        {backlog > 0 && (
          <p data-tone={backlog < LONG_BACKLOG_S ? undefined : 'warning'}>
            Retard de lecture : environ {backlog} s
          </p>
        )}
        {tab === 'style' && hasPoorContrast(settings) && (
          <p data-tone="warning">Contraste faible entre le texte et son fond.</p>
        )}
      </div>
    </section>
  );
}
