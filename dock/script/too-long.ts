import type { Script } from '../../shared/settings/script';
import type { Ruler } from '../../shared/show/pace/ruler';
import { columnsOf } from '../../shared/show/script/cues';
import { stripTags } from '../../shared/text/language/italics';

const wordsIn = (line: string) => line.split(' ');

/** Gives a function that counts the rows of these texts. Each distinct word is measured once. */
function createRowCounter({ width, measure }: Ruler, texts: string[]) {
  const words = [...new Set(texts.flatMap((text) => text.split('\n').flatMap(wordsIn)))];
  const [space = 0, ...measured] = measure(['\u00a0', ...words]);
  const widths = new Map(words.map((word, index) => [word, measured[index] ?? 0]));

  function rowsOf(line: string): number {
    let [rows, used] = [1, -space];
    for (const word of wordsIn(line)) {
      const own = widths.get(word) ?? 0;
      if (used > 0 && used + space + own > width) [rows, used] = [rows + 1, -space];
      used += space + own;
      // A script without spaces is one long word.
      if (used > width) [rows, used] = [rows + Math.floor(used / width), used % width];
    }
    return rows;
  }
  return (text: string) => text.split('\n').reduce((sum, line) => sum + rowsOf(line), 0);
}

/** The numbers of the cues that take more rows than the look gives a language. `rulers` follow `shown`. */
export function tooLong({ languages, cues }: Script, shown: string[], rulers: Ruler[]): string[] {
  const tests = columnsOf(languages, shown).flatMap((column, index) => {
    const [ruler, texts] = [rulers[index], cues.map((cue) => stripTags(cue.texts[column] ?? ''))];
    if (!ruler || !(ruler.width > 0)) return [];
    const rowsOf = createRowCounter(ruler, texts);
    return (at: number) => rowsOf(texts[at] ?? '') > ruler.rows;
  });
  return cues.flatMap(({ number }, at) => (tests.some((test) => test(at)) ? (number ?? `${at + 1}`) : []));
}
