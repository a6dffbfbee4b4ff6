import { useLayoutEffect, useRef } from 'react';
import { sameItems } from '../../shared/base/lists';
import type { Value } from '../../shared/base/observable';
import { useLatest } from '../../shared/base/use-latest';
import type { Ruler } from '../../shared/show/pace/ruler';
import type { Picture } from '../../shared/show/picture/picture';
import { languageTag } from '../../shared/text/language/direction';
import { type Frame, fitRows, type Layout } from './fit';
import type { Slot } from './room';
import { createRows } from './rows';
import { watchLook } from './watch-look';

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

interface Props {
  picture: Picture;
  sentences: boolean;
  rulers?: Value<Ruler[]>;
  onFailure(error: unknown): void;
}

/** The rows on screen, with the band and the backdrop behind them. */
export function Area({ picture, sentences, rulers, onFailure }: Props) {
  const { settings, blocks, message, cue } = picture;
  const area = useRef<HTMLDivElement>(null);
  const fitted = useRef<{ frame: Frame; layout: Layout; size: string; slots: Slot[] }>(undefined);

  const live = message.length === 0 && !cue;
  const texts =
    message.length > 0
      ? [message]
      : (cue?.map(({ lines }) => lines) ?? blocks.map(({ lines }) => lines.slice(-settings.lineClamp)));
  const layout: Layout = {
    texts,
    // `lineClamp` has counted sentences already, and a message or a cue is meant to be read whole.
    maxRows: sentences || !live ? Number.POSITIVE_INFINITY : settings.lineClamp,
    paced: live && rulers !== undefined && Boolean(settings.extras.pace),
    whole: !live,
    rollUp: settings.extras.rollUp === true && !sentences && live,
    fromTop: settings.extras.position === 'top',
  };

  const draw = useLatest((frame: Frame, wanted: Layout) => {
    try {
      const slots = fitRows(frame, wanted, fitted.current?.slots ?? []);
      fitted.current = { frame, layout: wanted, size: sizeOf(frame), slots };
      // The picture is then made again, before this one is painted.
      const next = slots.map(({ ruler }) => ruler);
      if (rulers && !sameItems(rulers.get(), next)) rulers.set(next);
    } catch (error) {
      // Thrown, it would be logged by React at each word, and fill OBS's log file.
      onFailure(error);
    }
  });

  useLayoutEffect(() => {
    const frame = fitted.current?.frame ?? (area.current && frameOf(area.current));
    if (frame) draw(frame, layout);
  });
  useLayoutEffect(() => () => rulers?.set([]), [rulers]);

  useLayoutEffect(() => {
    const frame = fitted.current?.frame;
    return watchLook(frame ? [frame.room, frame.area] : [], (cause) => {
      const last = fitted.current;
      if (!last || (cause === 'size' && last.size === sizeOf(last.frame))) return;
      draw(last.frame, { ...last.layout, rollUp: false });
    });
  }, [draw]);

  // The pair has moved on when its first sentence is another: the last one may still be growing.
  const pair = sentences && live ? blocks[0]?.lines[0]?.id : undefined;
  useLayoutEffect(() => {
    if (pair !== undefined && area.current) fadeIn(area.current);
  }, [pair]);

  const [first, second] = (cue ?? blocks).map(({ lang }) => languageTag(lang));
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
        data-rolls-up={layout.rollUp ? '' : undefined}
        data-two-languages={texts.length > 1 ? '' : undefined}
        lang={first}
      >
        {settings.backgroundEnabled && <div className="stage-backdrop" />}
        <div className="stage-rows" lang={first} />
        <div className="stage-rows" data-second="" lang={second} />
      </div>
    </div>
  );
}
