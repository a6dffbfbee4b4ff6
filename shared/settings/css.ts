// Which CSS values a setting may hold. The server applies the same rules, so they cannot use `CSS.supports`.
// None of them lets `url()`, `var()`, an escape or a second declaration through.
import { colord, extend } from 'colord';
import names from 'colord/plugins/names';

extend([names]);

const MAX_LENGTH = 200;
const NUMBER = String.raw`\+?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?`;
const UNIT = '(?:%|px|pt|pc|in|cm|mm|q|r?(?:em|ex|ch|lh|cap|ic)|[sld]?v(?:w|h|i|b|min|max))';
const PLAIN_LENGTH = new RegExp(`^${NUMBER}${UNIT}$`, 'i');
const MATH_TOKEN = new RegExp(String.raw`(?:calc|min|max|clamp)\(|${NUMBER}${UNIT}?|[-+*/,() ]`, 'gi');
const ANY_LENGTH = new RegExp(`${NUMBER}${UNIT}`, 'i');
const COLOR_FUNCTION = /^(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color|color-mix)\([\w\s.,%/#+()-]+\)$/i;
const FUNCTION_CALL = /([\w-]*)\(/g;
const ALLOWED_IN_COLOR = /^(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color|color-mix|calc)$/i;
const RGB_OR_HSL =
  /^(?:rgb|hsl)a?\((?:[\s,/]*(?:[+-]?[\d.]+(?:%|deg|turn|g?rad)?|none)(?=[\s,/)])){3,4}\s*\)$/i;

function hasBalancedBrackets(value: string): boolean {
  let depth = 0;
  for (const character of value) {
    if (character === '(') depth++;
    if (character === ')' && --depth < 0) return false;
  }
  return depth === 0;
}

export function isLength(value: string): boolean {
  if (value.length > MAX_LENGTH) return false;
  if (PLAIN_LENGTH.test(value)) return Number.parseFloat(value) > 0;
  return (
    /^(?:calc|min|max|clamp)\(.*[\w%)]\s*\)$/i.test(value) &&
    ANY_LENGTH.test(value) &&
    value.replace(MATH_TOKEN, '') === '' &&
    hasBalancedBrackets(value)
  );
}

export function isColor(value: string): boolean {
  if (value.length > MAX_LENGTH) return false;
  if (!value.includes('(')) return /^#?\w+$/.test(value) && colord(value).isValid();
  if (/^(?:rgb|hsl)a?\([^(]*$/i.test(value)) return RGB_OR_HSL.test(value);
  return (
    COLOR_FUNCTION.test(value) &&
    /\d|,/.test(value) &&
    hasBalancedBrackets(value) &&
    [...value.matchAll(FUNCTION_CALL)].every(([, name = '']) => ALLOWED_IN_COLOR.test(name))
  );
}

export const isFontFile = (fontFamily: string) => /\.(?:ttf|otf|woff2?)$/i.test(fontFamily);

/** Accepts a font's name, a list of names, or the bare name of a file in `fonts/`. The view quotes each one. */
export function isFontFamily(value: string): boolean {
  if (isFontFile(value) && /^\.|[/:*?"|\p{Cs}]/u.test(value)) return false;
  return value.length <= MAX_LENGTH && /\p{L}/u.test(value) && !/[;{}<>\\\p{Cc}]|url\s*\(/iu.test(value);
}

/** A colour's channels, or `null` for a notation that only the browser can read. */
export function parseRgba(color: string) {
  const parsed = colord(color);
  return parsed.isValid() ? parsed.toRgb() : null;
}

/** Whether a colour is pure green or blue, which a video mixer keys out. */
export function isKeyColor(color: string): boolean {
  if (color.toLowerCase() === 'green') return true;
  const parsed = colord(color);
  return parsed.isValid() && ['#00ff00', '#0000ff'].includes(parsed.toHex());
}

/** By how much a key's own channel exceeds the other two, out of 255. */
const KEY_LEAD = 50;

/** Whether a colour is any strong green or blue, such as the `#00b140` of a green screen. */
export function isKeyShade(color: string): boolean {
  const { r, g, b, a } = parseRgba(color) ?? { r: 0, g: 0, b: 0, a: 0 };
  return a === 1 && (g - Math.max(r, b) >= KEY_LEAD || b - Math.max(r, g) >= KEY_LEAD);
}
