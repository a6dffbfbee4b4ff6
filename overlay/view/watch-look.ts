import type { Stop } from '../../shared/base/observable';

/**
 * Says when rows may have to be fitted again with no new picture: an element was resized, or the letters
 * may have changed. OBS injects the user's CSS after the page has loaded, and that may fetch a font.
 */
export function watchLook(elements: HTMLElement[], onChange: (cause: 'size' | 'style') => void): Stop {
  const onStyle = () => onChange('style');
  const sizeObserver = new ResizeObserver(() => onChange('size'));
  for (const element of elements) sizeObserver.observe(element);
  const styleObserver = new MutationObserver(onStyle);
  styleObserver.observe(document.head, { childList: true });
  document.fonts.addEventListener('loadingdone', onStyle);
  return () => {
    sizeObserver.disconnect();
    styleObserver.disconnect();
    document.fonts.removeEventListener('loadingdone', onStyle);
  };
}
