import type { Show } from '../../settings/schema';

const LETTER = /[\p{L}\p{N}\p{M}]/u;
/** Scripts written without spaces, where any sign may start or end a word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const TOKEN = /\s+|[\p{L}\p{N}\p{M}]+|./gsu;

/** A tree of tokens: the cost of a line does not grow with the number of entries. */
interface Branch {
  next: Map<string, Branch>;
  replace?: (found: string) => string;
}

/** Words, runs of spaces and single signs. Entries match whole tokens, hence whole words. */
function tokensOf(text: string): string[] {
  return (text.match(TOKEN) ?? []).flatMap((token) => (UNSPACED.test(token) ? [...token] : token));
}

/** Case, the kind of space and the kind of apostrophe make no difference. Accents do: `ou`, `où`. */
function fold(token: string): string {
  if (token.trim() === '') return ' ';
  return token === '’' ? "'" : token.toUpperCase().toLowerCase();
}

function treeOf(entries: [string, (found: string) => string][]): Branch {
  const root: Branch = { next: new Map() };
  for (const [phrase, replace] of entries) {
    let branch = root;
    for (const token of tokensOf(phrase.trim().normalize('NFC')).map(fold)) {
      const child = branch.next.get(token) ?? { next: new Map() };
      branch.next.set(token, child);
      branch = child;
    }
    if (branch !== root) branch.replace = replace;
  }
  return root;
}

/** Where the tokens from `start` lead in the tree, step by step. A line break is a space, or nothing in Chinese. */
function* walk(root: Branch, tokens: string[], start: number): Generator<[branch: Branch, end: number]> {
  let branch: Branch | undefined = root;
  for (let index = start; branch && index < tokens.length; index++) {
    const token = tokens[index] ?? '';
    if (token === '\n' && index > start && !branch.next.has(' ') && UNSPACED.test(tokens[index - 1] ?? ''))
      continue;
    branch = branch.next.get(fold(token));
    if (branch) yield [branch, index + 1];
  }
}

/** The longest entry that starts at a token. */
function entryAt(root: Branch, tokens: string[], start: number) {
  let entry: { end: number; replace(found: string): string } | undefined;
  for (const [{ replace }, end] of walk(root, tokens, start)) if (replace) entry = { end, replace };
  return entry;
}

/** Replaces the longest entry at each place, in one pass: a replacement is not replaced again. */
function replaceAll(root: Branch, lines: string[]): string[] {
  if (root.next.size === 0 || lines.length === 0) return lines;
  const tokens = tokensOf(lines.join('\n'));
  const done: string[] = [];
  let line = '';
  for (let start = 0; start < tokens.length; ) {
    const entry = entryAt(root, tokens, start);
    let end = entry?.end ?? start + 1;
    const found = tokens.slice(start, end).join('');
    const [first = '', ...others] = (entry?.replace(found) ?? found).split('\n');
    if (entry && first === '') {
      // A removed word takes one of its spaces along, and the comma that it would leave stranded.
      const last = line.slice(-2);
      if (tokens[end] === ',' && (last === '' || /[,.!?]\s$/.test(last))) end++;
      if (/^[^\S\n]+$/.test(tokens[end] ?? '') && (last === '' || /\s$/.test(last))) end++;
      else if (tokens[end] === ',' || tokens[end] === '.') line = line.trimEnd();
    }
    line += first;
    // A phrase that was spread over two lines is replaced on the first, with its punctuation.
    const breaks = found.split('\n').length - 1;
    if (breaks > others.length) while (/^[,.;:!?…]$/.test(tokens[end] ?? '')) line += tokens[end++];
    for (let index = 0; index < breaks; index++) {
      done.push(line);
      line = others[index] ?? '';
    }
    start = end;
  }
  return [...done, line].map((text) => text.trim());
}

/** Where the first entry starts that begins in `text` and ends in `more`; -1 if there is none. */
function straddlingStart(root: Branch, text: string, more: string): number {
  if (root.next.size === 0) return -1;
  const tokens = tokensOf(text + more);
  for (let [start, at] = [0, 0]; at < text.length; at += tokens[start++]?.length ?? 1) {
    const end = entryAt(root, tokens, start)?.end ?? start;
    if (at + tokens.slice(start, end).join('').length > text.length) return at;
  }
  return -1;
}

/** Whether a text stops inside an entry. */
function stopsInside(root: Branch, text: string): boolean {
  const tokens = tokensOf(text);
  const last = fold(tokens.pop() ?? '');
  const reached = tokens.flatMap((_, start) =>
    [...walk(root, tokens, start)].filter(([, end]) => end === tokens.length).map(([branch]) => branch),
  );
  const branches = [root, ...reached];
  if (branches.some(({ next }) => next.get(last)?.replace)) return false;
  return branches.some(({ next }) => [...next.keys()].some((token) => token.startsWith(last)));
}

export const asterisks = (found: string) => found.replace(/\p{M}/gu, '').replace(/\S/gu, '*');

export type Corrector = ReturnType<typeof createCorrector>;

export function createCorrector({ glossary = [], masked = [] }: Show) {
  const corrections = treeOf(glossary.map(({ from, to }) => [from, () => to.replace(/[\r\n]+/g, ' ')]));
  const masks = treeOf(masked.map((word) => [word, asterisks]));
  return {
    isEmpty: corrections.next.size + masks.next.size === 0,
    /**
     * The glossary, then the masked words, across line breaks. A line may come out empty. `before` is
     * the text that came just before, off the screen: a masked phrase may start there.
     */
    correct(lines: string[], before = ''): string[] {
      // Of `Euh.`, the full stop goes too.
      const corrected = replaceAll(corrections, lines).map((text, index) =>
        LETTER.test(text) || !LETTER.test(lines[index] ?? '') ? text : '',
      );
      return replaceAll(masks, [before, ...corrected]).slice(1);
    },
    maskStart: (text: string, more: string) => straddlingStart(masks, text, more),
    correctionStart: (text: string, more: string) => straddlingStart(corrections, text, more),
    stopsInsideMask: (text: string) => stopsInside(masks, text),
  };
}
