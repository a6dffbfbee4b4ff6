// What a reader has chosen, and which language that gives.
import * as v from 'valibot';
import { createValue } from '../../shared/base/observable';
import { languageCode } from '../../shared/base/pages';
import { createSlot } from '../../shared/base/slot';
import { language } from '../../shared/settings/schema';
import { languageTag } from '../../shared/text/language/direction';
import { baseLanguage } from './words';

const schema = v.object({
  lang: v.optional(language),
  size: v.optional(v.number()),
  theme: v.optional(v.picklist(['light', 'dark'])),
});

type Choices = v.InferOutput<typeof schema>;

const slot = createSlot('reader', schema);
export const choices = createValue<Choices>(slot.peek() ?? {});

export function choose(chosen: Choices) {
  const url = new URL(location.href);
  // The address outranks what is remembered, so a reload would undo the choice.
  if (chosen.lang && url.searchParams.has('lang')) {
    url.searchParams.set('lang', chosen.lang);
    history.replaceState(null, '', url);
  }
  choices.set({ ...choices.get(), ...chosen });
  slot.offer(choices.get());
}

function closest(wish: string, offered: string[]): string | undefined {
  const tag = (lang: string) => languageTag(lang).toLowerCase();
  return (
    offered.find((lang) => tag(lang) === tag(wish)) ??
    offered.find((lang) => lang === baseLanguage(wish)) ??
    offered.find((lang) => baseLanguage(lang) === baseLanguage(wish))
  );
}

/** The address's language, else the one remembered, the phone's, or the page's. A guess until `offered` is known. */
export function chosenLanguage(offered: string[] | undefined): string {
  const asked = new URLSearchParams(location.search).get('lang');
  if (v.is(language, asked)) return closest(asked, offered ?? []) ?? languageCode(asked);
  const wishes = [choices.get().lang ?? [], navigator.languages].flat();
  if (!offered) return choices.get().lang ?? baseLanguage(wishes[0] ?? 'en');
  return wishes.map((wish) => closest(wish, offered)).find(Boolean) ?? offered[0] ?? 'en';
}
