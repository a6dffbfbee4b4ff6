// Finds and replaces phrases in a text. The glossary makes one such tree, and the masks another.
import { UNSPACED_SCRIPTS } from '../../text/language/unspaced';

/** Scripts written without spaces, where any sign may start or end a word. */
const UNSPACED = new RegExp(`[${UNSPACED_SCRIPTS}]`, 'u');
/** Korean has spaces, but sets its endings against a foreign word: `PIN은`. */
const KOREAN = String.raw`\p{sc=Hangul}`;
/** Accents, and the signs that only complete a letter: half-width Japanese voicing, Thai and Lao `a` and `am`. */
const MARK = String.raw`[\p{M}\uff9e\uff9f\u0e32\u0e33\u0eb2\u0eb3]`;
const SPACED_LETTER = String.raw`(?![${UNSPACED_SCRIPTS}${KOREAN}])[\p{L}\p{N}]`;
/** A word may hold invisible characters, such as a soft hyphen. */
const wordOf = (letter: string) => String.raw`${letter}(?:${letter}|[\p{M}\p{Cf}])*`;
const TOKEN = new RegExp(String.raw`\s+|${wordOf(SPACED_LETTER)}|${wordOf(KOREAN)}|.${MARK}*`, 'gsu');
const INVISIBLE = /[\p{Cf}\p{Variation_Selector}]/gu;
const SEPARATOR = /^[\s\p{P}\p{Cf}]/u;
const BETWEEN_WORDS = /([\p{L}\p{N}\p{M}])[\s\p{P}]+(?=[\p{L}\p{N}])/gu;

type Replace = (found: string) => string;
export type Entry = [phrase: string, replace: Replace];

/** A tree of tokens: the cost of a line does not grow with the number of entries. */
interface Branch {
  next: Map<string, Branch>;
  replace?: Replace;
}

interface Tree extends Branch {
  /** Whether accents, a letter's width, and punctuation between two words, make no difference. That is so for masks. */
  isLoose: boolean;
}

/**
 * Words, runs of spaces and single signs: `我用iPhone` gives `我`, `用` and `iPhone`. Entries match whole
 * tokens, hence whole words.
 */
function splitTokens(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** The form in which tokens are compared: without case or invisible characters, and with one space and one apostrophe. */
function fold(token: string, isLoose = false): string {
  if (token.trim() === '') return ' ';
  const key = token === '’' ? "'" : token.replace(INVISIBLE, '').toUpperCase().toLowerCase();
  return isLoose ? key.normalize('NFKD').replace(/[\u0300-\u036f]/g, '') : key;
}

export function foldPhrase(phrase: string, isLoose = false): string[] {
  const text = phrase.replace(INVISIBLE, '').trim().normalize('NFC');
  return splitTokens(isLoose ? text.replace(BETWEEN_WORDS, '$1 ') : text).map((token) =>
    fold(token, isLoose),
  );
}

export function buildTree(entries: Entry[], { isLoose }: { isLoose: boolean }): Tree {
  const root: Tree = { next: new Map(), isLoose };
  for (const [phrase, replace] of entries) {
    let branch: Branch = root;
    for (const token of foldPhrase(phrase, isLoose)) {
      const child = branch.next.get(token) ?? { next: new Map() };
      branch.next.set(token, child);
      branch = child;
    }
    if (branch !== root) branch.replace = replace;
  }
  return root;
}

/** The index after the spaces and punctuation that begin at `start`; `start` itself if there are only spaces. */
function skipPunctuation(tokens: string[], start: number): number {
  let end = start;
  while (SEPARATOR.test(tokens[end] ?? '')) end++;
  return tokens.slice(start, end).join('').trim() === '' ? start : end;
}

/** Every branch that the tokens from `start` lead to, with the index of the token that comes next. */
function* walk(
  root: Tree,
  tokens: string[],
  start: number,
  from: Branch = root,
): Generator<[Branch, number]> {
  let branch: Branch | undefined = from;
  for (let index = start; branch && index < tokens.length; index++) {
    const token = tokens[index] ?? '';
    const key = fold(token, root.isLoose);
    const afterSpace = branch.next.get(' ');
    // In Chinese, a line break or a recogniser's space may fall inside a word.
    const breaksWord = key === ' ' && !afterSpace && UNSPACED.test(tokens[index - 1] ?? '');
    if (index > start && (breaksWord || key === '')) continue;
    // In `bloody, hell`, the comma and its space count as one space.
    const nextWord = root.isLoose && afterSpace ? skipPunctuation(tokens, index) : index;
    if (afterSpace && nextWord > index) {
      yield [afterSpace, nextWord];
      yield* walk(root, tokens, nextWord, afterSpace);
    }
    branch = branch.next.get(key);
    if (branch) yield [branch, index + 1];
  }
}

function findLongestEntry(root: Tree, tokens: string[], start: number) {
  let entry: { end: number; replace: Replace } | undefined;
  for (const [{ replace }, end] of walk(root, tokens, start)) {
    if (replace && end > (entry?.end ?? start)) entry = { end, replace };
  }
  return entry;
}

/** Replaces the longest entry at each token, in one pass: a replacement is not replaced again. */
export function replaceEntries(root: Tree, lines: string[]): string[] {
  if (root.next.size === 0 || lines.length === 0) return lines;
  const tokens = splitTokens(lines.join('\n'));
  const doneLines: string[] = [];
  let line = '';
  for (let start = 0; start < tokens.length; ) {
    const entry = findLongestEntry(root, tokens, start);
    let end = entry?.end ?? start + 1;
    const found = tokens.slice(start, end).join('');
    const [firstRow = '', ...otherRows] = (entry?.replace(found) ?? found).split('\n');
    if (entry && firstRow === '') {
      // A removed word takes one of its spaces along, and a stranded comma: `Oui, euh, bon` becomes `Oui, bon`.
      const lineEnd = line.slice(-2);
      const followsPunctuation = lineEnd === '' || /[,.!?]\s$/.test(lineEnd);
      const followsSpace = lineEnd === '' || /\s$/.test(lineEnd);
      if (tokens[end] === ',' && followsPunctuation) end++;
      if (/^[^\S\n]+$/.test(tokens[end] ?? '') && followsSpace) end++;
      else if (tokens[end] === ',' || tokens[end] === '.') line = line.trimEnd();
    }
    line += firstRow;
    // A phrase that was spread over two lines is replaced on the first, with its punctuation.
    const breaks = found.split('\n').length - 1;
    if (breaks > otherRows.length) while (/^[,.;:!?…]$/.test(tokens[end] ?? '')) line += tokens[end++];
    for (let index = 0; index < breaks; index++) {
      doneLines.push(line);
      line = otherRows[index] ?? '';
    }
    start = end;
  }
  return [...doneLines, line].map((text) => text.trim());
}

/** The offset of the first entry that begins in `text` and ends in `more`; -1 if there is none. */
export function findStraddlingEntry(root: Tree, text: string, more: string): number {
  if (root.next.size === 0) return -1;
  const tokens = splitTokens(text + more);
  let offset = 0;
  for (let start = 0; offset < text.length; start++) {
    const end = findLongestEntry(root, tokens, start)?.end ?? start;
    if (offset + tokens.slice(start, end).join('').length > text.length) return offset;
    offset += tokens[start]?.length ?? 1;
  }
  return -1;
}

/** Whether a text's last word is the mere start of an entry's, as `bloody he` is for `bloody hell`. */
export function stopsInsideEntry(root: Tree, text: string): boolean {
  const tokens = splitTokens(text);
  const lastKey = fold(tokens.pop() ?? '', root.isLoose);
  const reached = tokens.flatMap((_, start) =>
    [...walk(root, tokens, start)].filter(([, end]) => end === tokens.length).map(([branch]) => branch),
  );
  const branches = [root, ...reached];
  if (branches.some(({ next }) => next.get(lastKey)?.replace)) return false;
  return branches.some(({ next }) => [...next.keys()].some((token) => token.startsWith(lastKey)));
}
