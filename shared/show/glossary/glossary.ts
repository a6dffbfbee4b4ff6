// The corrector, which applies the operator's replacements (`show.glossary`) and masked words (`show.masked`).
import { sameJson } from '../../base/json';
import type { Show } from '../../settings/schema';
import { carryItalics, stripItalics } from '../../text/language/italics';
import {
  buildTree,
  type Entry,
  findStraddlingEntry,
  foldPhrase,
  replaceEntries,
  stopsInsideEntry,
} from './phrase-tree';

/** An entry may be spread over this many lines or characters, so callers give the corrector that much context. */
export const ENTRY_SPAN = { lines: 4, characters: 200 };

const LETTER = /[\p{L}\p{N}\p{M}]/u;

/** With `macron` → `Emmanuel Macron`, the full name is an entry too, or it would gain a second `Emmanuel`. */
function listCorrections(glossary: NonNullable<Show['glossary']>): Entry[] {
  const toKey = (phrase: string) => `\n${foldPhrase(phrase).join('\n')}\n`;
  const pairs = glossary.map(({ from, to }) => ({ from, to: to.replace(/[\r\n]+/g, ' ') }));
  const alreadyRight = pairs
    .filter(({ from, to }) => toKey(to).includes(toKey(from)))
    .map(({ to }): Entry => [to, (found) => (found.replace(/\s+/g, ' ') === to ? found : to)]);
  // Of two entries for one phrase, the later counts: the operator's own come last.
  return [...alreadyRight, ...pairs.map(({ from, to }): Entry => [from, () => to])];
}

export const toAsterisks = (found: string) => found.replace(/[\p{M}\p{Cf}]/gu, '').replace(/\S/gu, '*');

export type Corrector = ReturnType<typeof createCorrector>;

export function createCorrector({ glossary = [], masked = [] }: Show) {
  const corrections = buildTree(listCorrections(glossary), { isLoose: false });
  const maskEntries = masked.map((phrase): Entry => [phrase, toAsterisks]);
  const masks = buildTree(maskEntries, { isLoose: true });
  return {
    isEmpty: corrections.next.size + masks.next.size === 0,
    /**
     * Applies the glossary, then the masks, across line breaks. A line may come out empty. `textAbove` is
     * what came just before the lines, off the screen: a masked phrase may start there.
     */
    correct(lines: string[], textAbove = ''): string[] {
      // A line that loses all its words loses its punctuation too: nothing is left of `Euh.`
      const corrected = replaceEntries(corrections, lines).map((text, index) =>
        LETTER.test(text) || !LETTER.test(lines[index] ?? '') ? text : '',
      );
      return replaceEntries(masks, [textAbove, ...corrected]).slice(1);
    },
    findMaskAcross: (text: string, more: string) => findStraddlingEntry(masks, text, more),
    findCorrectionAcross: (text: string, more: string) => findStraddlingEntry(corrections, text, more),
    stopsInsideMask: (text: string) => stopsInsideEntry(masks, text),
  };
}

/** Returns a function that hands out the same corrector for as long as the glossary and the masks stay the same. */
export function createCorrectorCache() {
  let cached: { lists: unknown; corrector: Corrector } | undefined;
  return (show: Show): Corrector => {
    const lists = [show.glossary, show.masked];
    if (!cached || !sameJson(cached.lists, lists)) cached = { lists, corrector: createCorrector(show) };
    return cached.corrector;
  };
}

/** Corrects texts that may each have several rows, and italics. A row that comes out empty goes. */
export function correctRows(texts: string[], corrector: Corrector): string[] {
  const rowsByText = texts.map((text) => text.split('\n'));
  const rows = rowsByText.flat();
  const corrected = corrector
    .correct(rows.map(stripItalics))
    .map((text, at) => carryItalics(rows[at] ?? '', text, (part) => corrector.correct([part]).join('')));
  return rowsByText.map(({ length }) => corrected.splice(0, length).filter(Boolean).join('\n'));
}
