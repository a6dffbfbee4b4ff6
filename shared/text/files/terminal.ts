// What a terminal would show of a line, for tools whose screen output is sent to a file.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: terminal codes start with ESC
import { lastOf } from '../../base/lists';

// Every repetition below is bounded, so no line makes them backtrack.
const CODE = /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}(?:[@-~]|$)|\][^\x07\x1b]{0,256}|[(-+].|[@-_])?/;
const CODE_OR_TEXT = new RegExp(`${CODE.source}|[\\r\\x08]|[^\\x1b\\r\\x08]+`, 'g');
const ERASE = /\x1b\[[012]?K/.source;
const STYLES = /(?:\x1b\[[\d;?]{0,32}[mhl]){0,4}/.source;
/** The codes that move the cursor to the first column, erase the line, and erase from the cursor on. */
const TO_START = /^\x1b\[[01]?G$/;
const ERASE_LINE = /^\x1b\[[12]K$/;
const ERASE_REST = /^\x1b\[0?K$/;

/** A CR beside an erase-line code draws its line again. Any other CR ends a line. */
export const REDRAW = new RegExp(`${ERASE}${STYLES}\\r(?!\\r?\\n)|\\r${STYLES}${ERASE}`);

/** A decomposed accent is dropped along with its letter. */
function dropLastLetter(characters: string[]) {
  while (/\p{M}/u.test(lastOf(characters) ?? '')) characters.pop();
  characters.pop();
}

/** The line's last drawing, without its codes. A backspace takes back one character. */
export function applyTerminalCodes(line: string): string {
  if (!/[\x1b\r\x08]/.test(line)) return line;
  let shown: string[] = [];
  let isAtStart = false;
  for (const token of line.match(CODE_OR_TEXT) ?? []) {
    if (token === '\r' || TO_START.test(token)) isAtStart = true;
    else if (ERASE_LINE.test(token) || (isAtStart && ERASE_REST.test(token))) shown = [];
    else if (token === '\b') dropLastLetter(shown);
    else if (token[0] !== '\x1b') {
      if (isAtStart) shown = [];
      isAtStart = false;
      for (const character of token) shown.push(character);
    }
  }
  return shown.join('');
}
