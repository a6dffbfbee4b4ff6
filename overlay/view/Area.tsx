import { useLayoutEffect, useRef, useState } from 'react';
import type { Picture } from '../../shared/show/picture';
import { type Frame, fitRows, type Layout } from './fit';
import { createRows } from './rows';

/** Fades in from nothing. The new text is there from the first frame: a fade-out would delay it. */
function fadeIn(area: HTMLElement) {
  area.style.transition = 'none';
  area.style.opacity = '0';
  area.getBoundingClientRect();
  area.style.transition = '';
  area.style.opacity = '';
}

function frameOf(area: HTMLElement): Frame | null {
  const stage = area.closest<HTMLElement>('.stage');
  const room = stage?.querySelector<HTMLElement>('.stage-room');
  const blocks = Array.from(area.querySelectorAll<HTMLElement>('.stage-rows'), createRows);
  return stage && room ? { stage, room, area, blocks } : null;
}

const sizeOf = ({ room, area }: Frame) =>
  [room.offsetWidth, room.offsetHeight, area.offsetWidth, area.offsetHeight].join();

/** The rows on screen, with the band and the backdrop behind them. */
export function Area({ picture, sentences }: { picture: Picture; sentences: boolean }) {
  const { settings, blocks, message } = picture;
  const area = useRef<HTMLDivElement>(null);
  const fitted = useRef<{ frame: Frame; layout: Layout; size: string }>(null);
  const [, rethrow] = useState();

  const live = message.length === 0;
  const texts = live ? blocks.map(({ lines }) => lines.slice(-settings.lineClamp)) : [message];
  const layout: Layout = {
    texts,
    // `lineClamp` has counted sentences already, and a message is meant to be read whole.
    maxRows: sentences || !live ? Number.POSITIVE_INFINITY : settings.lineClamp,
    rollUp: settings.extras.rollUp === true && !sentences && live,
    fromTop: settings.extras.position === 'top',
  };

  useLayoutEffect(() => {
    const frame = fitted.current?.frame ?? (area.current && frameOf(area.current));
    if (!frame) return;
    fitRows(frame, layout);
    fitted.current = { frame, layout, size: sizeOf(frame) };
  });

  // The page is resized, or OBS injects the user's CSS after it has loaded.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      const last = fitted.current;
      if (!last || last.size === sizeOf(last.frame)) return;
      try {
        fitRows(last.frame, { ...last.layout, rollUp: false });
        last.size = sizeOf(last.frame);
      } catch (error) {
        rethrow(() => {
          throw error;
        });
      }
    });
    const frame = fitted.current?.frame;
    if (frame) for (const element of [frame.room, frame.area]) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  // The pair has moved on when its first sentence is another: the last one may still be growing.
  const pair = sentences && live ? blocks[0]?.lines[0]?.id : undefined;
  useLayoutEffect(() => {
    if (pair !== undefined && area.current) fadeIn(area.current);
  }, [pair]);

  return (
    <div
      className="stage-band"
      data-position={settings.extras.position}
      data-empty={texts.some((lines) => lines.length > 0) ? undefined : ''}
    >
      <div
        ref={area}
        data-subtitles=""
        data-backdrop={settings.backgroundEnabled ? '' : undefined}
        data-fades={sentences ? '' : undefined}
        lang={blocks[0]?.lang}
      >
        {settings.backgroundEnabled && <div className="stage-backdrop" />}
        <div className="stage-rows" />
        <div className="stage-rows" data-second="" lang={blocks[1]?.lang} />
      </div>
    </div>
  );
}
