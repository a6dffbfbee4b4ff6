// A variant is one more picture of a page's show: `overlay1.html?look=Vertical&lang=es` draws it in the style
// of the preset « Vertical », and in Spanish.
import * as v from 'valibot';
import { normalizeLanguageCode, type PageId } from '../../base/pages';
import { language } from '../../settings/schema';

/** This is longer than any preset's name. */
const MAX_LOOK_LENGTH = 250;

export const variantSchema = v.object({
  look: v.optional(v.pipe(v.string(), v.maxLength(MAX_LOOK_LENGTH))),
  lang: v.optional(language),
});

export type Variant = v.InferOutput<typeof variantSchema>;

/** Returns `undefined` for the page's own picture. A `lang` that is no language code is left out. */
export function readVariant(address: string): Variant | undefined {
  const query = new URLSearchParams(/^[^#?]*\?([^#]*)/.exec(address)?.[1]);
  const look = query.get('look')?.slice(0, MAX_LOOK_LENGTH) || undefined;
  const askedLang = query.get('lang');
  const lang = v.is(language, askedLang) ? normalizeLanguageCode(askedLang) : undefined;
  return look || lang ? { look, lang } : undefined;
}

/** Gives a name that tells a page's pictures apart, its own included. */
export const nameVariant = (page: PageId, { look = '', lang = '' }: Variant = {}) =>
  `${page}:${lang}:${look}`;
