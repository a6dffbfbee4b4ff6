import { colord, extend } from 'colord';
import a11y from 'colord/plugins/a11y';
import { parseRgba } from '../../shared/settings/css';
import type { Settings } from '../../shared/settings/schema';
import { isKeyed } from './keyed';

extend([a11y]);

/** WCAG's minimum for large text. */
const MIN_CONTRAST = 3;
/** The video behind is unknown, so a middle grey stands for it. */
const VIDEO_GREY = { r: 118, g: 118, b: 118 };

type Rgb = typeof VIDEO_GREY;
type Layer = [color: string, opacity: number];

function paintLayer(under: Rgb, [color, opacity]: Layer): Rgb {
  const over = parseRgba(color) ?? { ...under, a: 0 };
  const mix = (channel: keyof Rgb) => under[channel] + (over[channel] - under[channel]) * over.a * opacity;
  return { r: mix('r'), g: mix('g'), b: mix('b') };
}

/** Whether the letters are hard to tell from what lies behind them. */
export function hasPoorContrast(settings: Settings): boolean {
  if (!parseRgba(settings.color)) return false;
  const candidates: Layer[] = [
    // A key colour is not seen: the mixer replaces it with the video.
    [settings.backgroundColor, isKeyed(settings) ? 0 : settings.backgroundColorOpacity],
    [
      settings.backgroundColorsubstitle,
      settings.backgroundEnabled ? settings.backgroundColorsubstitleOpacity : 0,
    ],
    [settings.highlightColor, settings.highlight ? settings.highlightOpacity : 0],
  ];
  const layers = candidates.filter(([color, opacity]) => opacity * (parseRgba(color)?.a ?? 0) > 0);
  // Straight over the video, the outline is the letters' only background.
  if (layers.length === 0 && settings.strokeWidth > 0) layers.push([settings.strokeColor, 1]);
  if (layers.length === 0) return false;
  const background = layers.reduce(paintLayer, VIDEO_GREY);
  return colord(paintLayer(background, [settings.color, 1])).contrast(background) < MIN_CONTRAST;
}
