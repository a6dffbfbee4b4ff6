// What a terminal would show of a line, for tools whose screen output is sent to a file.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: terminal codes start with ESC

// Every repetition below is bounded, so no line makes them backtrack.
const CODE = /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}(?:[@-~]|$)|\][^\x07\x1b]{0,256}|[(-+].|[@-_])?/;
const CODE_OR_TEXT = new RegExp(`${CODE.source}|[\\r\\x08]|[^\\x1b\\r\\x08]+`, 'g');
const ERASE = /\x1b\[[012]?K/.source;
const STYLES = /(?:\x1b\[[\d;?]{0,32}[mhl]){0,4}/.source;

/** A CR beside an erase-line code draws its line again. Any other CR ends a line. */
export const REDRAW = new RegExp(`${ERASE}${STYLES}\\r(?!\\r?\\n)|\\r${STYLES}${ERASE}`);

/** The line's last drawing, without its codes. A backspace takes back one character. */
export function asDrawn(line: string): string {
  if (!/[\x1b\r\x08]/.test(line)) return line;
  let shown: string[] = [];
  let atStart = false;
  for (const token of line.match(CODE_OR_TEXT) ?? []) {
    if (token === '\r' || /^\x1b\[[01]?G$/.test(token)) atStart = true;
    else if (/^\x1b\[[12]K$/.test(token) || (atStart && /^\x1b\[0?K$/.test(token))) shown = [];
    else if (token === '\b') {
      // A decomposed accent goes with its letter.
      while (/\p{M}/u.test(shown.pop() ?? ''));
    } else if (token[0] !== '\x1b') {
      if (atStart) shown = [];
      atStart = false;
      for (const character of token) shown.push(character);
    }
  }
  return shown.join('');
}
