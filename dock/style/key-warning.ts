import { PAGES, type PageId } from '../../shared/base/pages';
import { parseRgba } from '../../shared/settings/css';
import type { Settings } from '../../shared/settings/schema';
import { isKeyed } from '../preview/keyed';

const isTranslucent = (color: string, opacity = 1) => {
  const alpha = (parseRgba(color)?.a ?? 1) * opacity;
  return alpha > 0 && alpha < 1;
};

/** A layer that lets the key colour through is half keyed out by the mixer. */
export function findKeyWarning(settings: Settings, page: PageId): string | null {
  if (!isKeyed(settings)) return null;
  const layers = {
    fond: settings.backgroundColorOpacity < 1,
    'fond global':
      settings.backgroundEnabled &&
      isTranslucent(settings.backgroundColorsubstitle, settings.backgroundColorsubstitleOpacity),
    surlignage: settings.highlight && isTranslucent(settings.highlightColor, settings.highlightOpacity),
    texte: isTranslucent(settings.color),
    contour: settings.strokeWidth > 0 && isTranslucent(settings.strokeColor),
    'opacité générale': PAGES[page].hasOpacity && settings.opacity < 1,
  };
  const names = Object.entries(layers).flatMap(([name, spoils]) => (spoils ? [name] : []));
  return names.length > 0 ? `Incrustation gâchée par une couche translucide : ${names.join(', ')}.` : null;
}
