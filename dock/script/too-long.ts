// Finds the cues that do not fit on the screen in the present look.
import type { Script } from '../../shared/settings/script';
import type { Ruler } from '../../shared/show/pace/ruler';
import { findPageColumns } from '../../shared/show/script/cues';
import { stripItalicTags } from '../../shared/text/language/italics';

const splitAtSpaces = (line: string) => line.split(' ');

/** Gives a function that counts the rows of these texts. Each distinct word is measured once. */
function createRowCounter({ width, measure }: Ruler, texts: string[]) {
  const words = [...new Set(texts.flatMap((text) => text.split('\n').flatMap(splitAtSpaces)))];
  const [spaceWidth = 0, ...measured] = measure(['\u00a0', ...words]);
  const widths = new Map(words.map((word, index) => [word, measured[index] ?? 0]));

  function countRows(line: string): number {
    let rows = 1;
    // No space comes before a row's first word.
    let used = -spaceWidth;
    for (const word of splitAtSpaces(line)) {
      const wordWidth = widths.get(word) ?? 0;
      if (used > 0 && used + spaceWidth + wordWidth > width) {
        rows += 1;
        used = -spaceWidth;
      }
      used += spaceWidth + wordWidth;
      // A language that has no spaces, such as Chinese, gives one word of several rows.
      if (used > width) {
        rows += Math.floor(used / width);
        used %= width;
      }
    }
    return rows;
  }
  return (text: string) => text.split('\n').reduce((sum, line) => sum + countRows(line), 0);
}

/** Gives the numbers of the cues that take too many rows. `rulers` has one ruler for each language of `shown`. */
export function listTooLongCues({ languages, cues }: Script, shown: string[], rulers: Ruler[]): string[] {
  const overflowTests = findPageColumns(languages, shown).flatMap((column, index) => {
    const ruler = rulers[index];
    if (!ruler || !(ruler.width > 0)) return [];
    const texts = cues.map((cue) => stripItalicTags(cue.texts[column] ?? ''));
    const countRows = createRowCounter(ruler, texts);
    return (at: number) => countRows(texts[at] ?? '') > ruler.rows;
  });
  return cues.flatMap(({ number }, at) =>
    overflowTests.some((overflows) => overflows(at)) ? (number ?? `${at + 1}`) : [],
  );
}
