// Settings as the CSS custom properties that `subtitles.css` reads.
import { isFontFile, isKeyColor, parseRgba } from '../../shared/settings/css';
import { DEFAULT_MARGIN, DEFAULT_RAISED_MARGIN, type Settings } from '../../shared/settings/schema';
import { nameFontFace } from './settings/font';

export interface PageSize {
  width: number;
  height: number;
}

/** Past this, the rings of shadows would cost more than a frame to draw. */
const MAX_OUTLINE_PX = 30;
const RING_SPACING_PX = 3;

const SANS = '"Liberation Sans", Helvetica, Arial, sans-serif';
const FALLBACKS: [RegExp, string][] = [
  [/courier|consolas|mono/i, '"Liberation Mono", Courier, monospace'],
  [/verdana|tahoma/i, '"DejaVu Sans", sans-serif'],
  [/sans/i, SANS],
  [/georgia|times|garamond|palatino|cambria|serif/i, '"DejaVu Serif", "Times New Roman", serif'],
];
const GENERIC_FAMILY = /^(?:serif|sans-serif|monospace|cursive|fantasy|system-ui)$/i;

/** The fonts named, each quoted, then others of the same kind for a PC that lacks them. */
function buildFontStack(fontFamily: string): string {
  if (isFontFile(fontFamily)) return `${nameFontFace(fontFamily)}, Arial, ${SANS}`;
  const names = fontFamily.split(',').map((name) => name.trim().replace(/^'|'$|"/g, ''));
  const quoted = names.map((name) => (GENERIC_FAMILY.test(name) ? name : `"${name}"`));
  return [...quoted, FALLBACKS.find(([kind]) => kind.test(fontFamily))?.[1] ?? SANS].join(', ');
}

/**
 * An outline outside the letters, as rings of sharp shadows. `-webkit-text-stroke` would eat the
 * letters on Chromium 87 and 102, which ignore `paint-order`, and it has spikes at the corners.
 */
function buildOutline(width: number): string {
  const shadows: string[] = [];
  for (let radius = width; radius > 0; radius -= RING_SPACING_PX) {
    const count = Math.ceil(Math.max(12, Math.PI * radius) / 4) * 4;
    for (let step = 0; step < count; step++) {
      const angle = (2 * Math.PI * step) / count;
      const x = Number((Math.cos(angle) * radius).toFixed(2));
      const y = Number((Math.sin(angle) * radius).toFixed(2));
      shadows.push(`${x}px ${y}px 0 var(--outline-color)`);
    }
  }
  return shadows.join(', ') || 'none';
}

/** A preview is not a page of its own, so `5vw` becomes `96px` there, for a page 1,920 px wide. */
function resolveViewportUnits({ width, height }: PageSize, length: string): string {
  const sides = {
    w: width,
    i: width,
    h: height,
    b: height,
    min: Math.min(width, height),
    max: Math.max(width, height),
  };
  return length
    .toLowerCase()
    .replace(
      /([\d.]+)[sld]?v(w|h|i|b|min|max)/g,
      (_, amount: string, side: keyof typeof sides) => `${(Number(amount) * sides[side]) / 100}px`,
    );
}

export function fillsPage({ extras, backgroundColor }: Settings): boolean {
  return extras.fillPage ?? isKeyColor(backgroundColor);
}

/** « Relever » lifts the text above a lower third, so it leaves text at the top where it is. */
export function findMarginPercent({ extras, show }: Settings): number {
  const { margin = DEFAULT_MARGIN, raisedMargin = DEFAULT_RAISED_MARGIN, position } = extras;
  return show.raised && position !== 'top' ? Math.max(margin, raisedMargin) : margin;
}

function isLight(color: string): boolean {
  const { r, g, b } = parseRgba(color) ?? { r: 0, g: 0, b: 0 };
  return r + g + b >= 300;
}

/** Television's yellow for the second language, or its cyan where the first is yellow already. */
function chooseSecondColor({ color, highlight, highlightColor }: Settings): string {
  const rgb = parseRgba(color);
  // Yellow and cyan are light, so they only suit light text on a dark ground.
  if (!rgb || !isLight(color) || (highlight && isLight(highlightColor))) return color;
  const isYellow = rgb.b < 160 && rgb.r > 180;
  return isYellow ? '#8fe9ff' : '#ffe566';
}

export function buildLookProperties(settings: Settings, size?: PageSize): Record<string, string | number> {
  const resolveLength = (value: string) => (size ? resolveViewportUnits(size, value) : value);
  const outlineWidth = Math.min(settings.strokeWidth, MAX_OUTLINE_PX);
  return {
    '--color': settings.color,
    '--second-color': chooseSecondColor(settings),
    '--font-family': buildFontStack(settings.fontFamily),
    '--font-size': resolveLength(settings.fontSize),
    '--font-weight': settings.bold ? 'bold' : 'normal',
    '--font-style': settings.italic ? 'italic' : 'normal',
    '--second-font-style': settings.italic ? 'normal' : 'italic',
    '--align': settings.align,
    '--align-right-to-left': settings.align === 'left' ? 'right' : settings.align,
    '--width': resolveLength(settings.maxWidth),
    '--height': resolveLength(settings.height),
    '--margin': `${Math.min(90, findMarginPercent(settings))}%`,
    '--outline-width': `${outlineWidth}px`,
    '--outline-color': settings.strokeColor,
    '--outline': buildOutline(outlineWidth),
    '--outline-display': outlineWidth > 0 ? 'block' : 'none',
    '--background': settings.backgroundColor,
    '--background-opacity': settings.backgroundColorOpacity,
    '--backdrop': settings.backgroundColorsubstitle,
    '--backdrop-opacity': settings.backgroundColorsubstitleOpacity,
    '--highlight': settings.highlightColor,
    '--highlight-opacity': settings.highlightOpacity,
    '--highlight-side': settings.highlight ? 'calc(0.2em + var(--outline-width))' : '0px',
    '--highlight-display': settings.highlight ? 'block' : 'none',
  };
}
