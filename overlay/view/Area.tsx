import { useLayoutEffect, useRef } from 'react';
import { sameItems } from '../../shared/base/lists';
import type { Value } from '../../shared/base/observable';
import { useLatest } from '../../shared/base/use-latest';
import type { Ruler } from '../../shared/show/pace/ruler';
import { type Picture, showsLiveText } from '../../shared/show/picture/picture';
import { toLanguageTag } from '../../shared/text/language/direction';
import { type Frame, fitRows, type Layout } from './fit';
import type { BlockSpace } from './room';
import { createRowBlock } from './rows';
import { watchLook } from './watch-look';

/** Fades in from nothing. The new text is there from the first frame: a fade-out would delay it. */
function fadeIn(area: HTMLElement) {
  area.style.transition = 'none';
  area.style.opacity = '0';
  area.getBoundingClientRect();
  area.style.transition = '';
  area.style.opacity = '';
}

function createFrame(area: HTMLElement): Frame | null {
  const stage = area.closest<HTMLElement>('.stage');
  const room = stage?.querySelector<HTMLElement>('.stage-room');
  const blocks = Array.from(area.querySelectorAll<HTMLElement>('.stage-rows'), createRowBlock);
  return stage && room ? { stage, room, area, blocks } : null;
}

const describeSize = ({ room, area }: Frame) =>
  [room.offsetWidth, room.offsetHeight, area.offsetWidth, area.offsetHeight].join();

/** Returns the lines of each block. A message goes before a cue, and a cue before the live text. */
function listTexts({ settings, blocks, message, cue }: Picture): Layout['texts'] {
  if (message.length > 0) return [message];
  if (cue) return cue.map(({ lines }) => lines);
  return blocks.map(({ lines }) => lines.slice(-settings.lineClamp));
}

interface Props {
  picture: Picture;
  sentences: boolean;
  rulers?: Value<Ruler[]>;
  onFailure(error: unknown): void;
}

/** The rows on screen, with the band and the backdrop behind them. */
export function Area({ picture, sentences, rulers, onFailure }: Props) {
  const { settings, blocks, cue } = picture;
  const area = useRef<HTMLDivElement>(null);
  const lastFit = useRef<{ frame: Frame; layout: Layout; size: string; spaces: BlockSpace[] }>(undefined);

  const isLive = showsLiveText(picture);
  const texts = listTexts(picture);
  const layout: Layout = {
    texts,
    // On the test overlay, `lineClamp` counts sentences, not rows. A message or a cue is meant to be read whole.
    maxRows: sentences || !isLive ? Number.POSITIVE_INFINITY : settings.lineClamp,
    isPaced: isLive && rulers !== undefined && Boolean(settings.extras.pace),
    showsWhole: !isLive,
    rollsUp: settings.extras.rollUp === true && !sentences && isLive,
    isAtTop: settings.extras.position === 'top',
  };

  const draw = useLatest((frame: Frame, wanted: Layout) => {
    try {
      const spaces = fitRows(frame, wanted, lastFit.current?.spaces ?? []);
      lastFit.current = { frame, layout: wanted, size: describeSize(frame), spaces };
      // New rulers make the pace build another picture, before this one is painted.
      const newRulers = spaces.map(({ ruler }) => ruler);
      if (rulers && !sameItems(rulers.get(), newRulers)) rulers.set(newRulers);
    } catch (error) {
      // If the error were thrown, React would log it at each word, and fill OBS's log file.
      onFailure(error);
    }
  });

  useLayoutEffect(() => {
    const frame = lastFit.current?.frame ?? (area.current && createFrame(area.current));
    if (frame) draw(frame, layout);
  });
  // A view that is no longer drawn has no room to offer.
  useLayoutEffect(() => () => rulers?.set([]), [rulers]);

  useLayoutEffect(() => {
    const frame = lastFit.current?.frame;
    return watchLook(frame ? [frame.room, frame.area] : [], (cause) => {
      const last = lastFit.current;
      if (!last) return;
      // A fit resizes the area too, and that needs no other fit.
      if (cause === 'size' && last.size === describeSize(last.frame)) return;
      draw(last.frame, { ...last.layout, rollsUp: false });
    });
  }, [draw]);

  // The test overlay fades each new pair of sentences in. The first names the pair, as the second may still grow.
  const pairId = sentences && isLive ? blocks[0]?.lines[0]?.id : undefined;
  useLayoutEffect(() => {
    if (pairId !== undefined && area.current) fadeIn(area.current);
  }, [pairId]);

  const [firstLang, secondLang] = (cue ?? blocks).map(({ lang }) => toLanguageTag(lang));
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
        data-rolls-up={layout.rollsUp ? '' : undefined}
        data-two-languages={texts.length > 1 ? '' : undefined}
        lang={firstLang}
      >
        {settings.backgroundEnabled && <div className="stage-backdrop" />}
        <div className="stage-rows" lang={firstLang} />
        <div className="stage-rows" data-second="" lang={secondLang} />
      </div>
    </div>
  );
}
