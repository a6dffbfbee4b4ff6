// Wraps a text into rows of so many characters, for outputs that have no font to measure.
import { lastOf } from '../../base/lists';

/** A space that may end a row: French punctuation stays with its word. */
const BREAK = /(?<!«) (?![?!:;»])/;

/** An emoji counts as one character. */
const countCharacters = (text: string) => (/[\ud800-\udfff]/.test(text) ? [...text].length : text.length);

export function wrap(text: string, width: number): string[] {
  const rows: string[] = [];
  for (const word of text.replace(/ +/g, ' ').split(BREAK)) {
    const row = lastOf(rows);
    const length = countCharacters(word);
    if (row !== undefined && countCharacters(row) + 1 + length <= width)
      rows[rows.length - 1] = `${row} ${word}`;
    else if (length <= width) rows.push(word);
    else rows.push(...(word.match(new RegExp(`.{1,${width}}`, 'gsu')) ?? []));
  }
  return rows.map((row) => row.trim()).filter(Boolean);
}
