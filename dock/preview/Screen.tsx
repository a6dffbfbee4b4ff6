import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { PageSize } from '../../overlay/view/look';
import './preview.css';

interface Props {
  size: PageSize;
  /** Only the middle `width` pixels of the page show, without the `margin` pixels at its bottom or top. */
  crop?: { width: number; margin: number };
  /** Whether a frame that is not tall enough shows the page's top, not its bottom. */
  fromTop?: boolean;
  children: ReactNode;
}

/** A page of this size, scaled to the room that it is given, over a picture that stands for the video. */
export function Screen({ size, crop, fromTop = false, children }: Props) {
  const visible = crop ?? { width: size.width, margin: 0 };
  const frame = useRef<HTMLSpanElement>(null);
  const [width, setWidth] = useState(288);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth((last) => entry?.contentRect.width || last));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const transform = `scale(${width / visible.width}) translate(-50%, ${fromTop ? -visible.margin : visible.margin}px)`;
  return (
    <span
      className="screen"
      ref={frame}
      aria-hidden="true"
      data-portrait={(!crop && size.height > size.width) || undefined}
    >
      <span className="screen-page" data-top={fromTop || undefined} style={{ ...size, transform }}>
        {children}
      </span>
    </span>
  );
}
