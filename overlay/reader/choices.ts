// What a reader has chosen, and which language that gives.
import * as v from 'valibot';
import { createValue } from '../../shared/base/observable';
import { normalizeLanguageCode } from '../../shared/base/pages';
import { createSlot } from '../../shared/base/slot';
import { language } from '../../shared/settings/schema';
import { toLanguageTag } from '../../shared/text/language/direction';
import { dropRegion } from './labels';

const schema = v.object({
  lang: v.optional(language),
  size: v.optional(v.number()),
  theme: v.optional(v.picklist(['light', 'dark'])),
});

type Choices = v.InferOutput<typeof schema>;

const slot = createSlot('reader', schema);
export const choices = createValue<Choices>(slot.tryRead() ?? {});

export function saveChoices(chosen: Choices) {
  const url = new URL(location.href);
  // The address outranks what is remembered, so a reload would undo the choice.
  if (chosen.lang && url.searchParams.has('lang')) {
    url.searchParams.set('lang', chosen.lang);
    history.replaceState(null, '', url);
  }
  choices.set({ ...choices.get(), ...chosen });
  slot.tryWrite(choices.get());
}

/** For `pt-BR`, this looks for `pt-BR`, then for `pt`, then for another such as `pt-PT`. */
function findClosestLanguage(wish: string, offered: string[]): string | undefined {
  const toTag = (lang: string) => toLanguageTag(lang).toLowerCase();
  return (
    offered.find((lang) => toTag(lang) === toTag(wish)) ??
    offered.find((lang) => lang === dropRegion(wish)) ??
    offered.find((lang) => dropRegion(lang) === dropRegion(wish))
  );
}

/**
 * Returns the address's language, else the one remembered, the phone's, or the first that is offered.
 * The answer is only a guess until `offered` is known.
 */
export function resolveLanguage(offered: string[] | undefined): string {
  const asked = new URLSearchParams(location.search).get('lang');
  if (v.is(language, asked)) return findClosestLanguage(asked, offered ?? []) ?? normalizeLanguageCode(asked);
  const wishes = [choices.get().lang ?? [], navigator.languages].flat();
  if (!offered) return choices.get().lang ?? dropRegion(wishes[0] ?? 'en');
  return wishes.map((wish) => findClosestLanguage(wish, offered)).find(Boolean) ?? offered[0] ?? 'en';
}
