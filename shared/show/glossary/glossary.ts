import type { Show } from '../../settings/schema';
import { carryItalics, stripItalics } from '../../text/language/italics';

const LETTER = /[\p{L}\p{N}\p{M}]/u;
/** Scripts written without spaces, where any sign may start or end a word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** A word may hold invisible characters, such as a soft hyphen. */
const TOKEN = /\s+|[\p{L}\p{N}\p{M}][\p{L}\p{N}\p{M}\p{Cf}]*|./gsu;
const INVISIBLE = /\p{Cf}/gu;
const SEPARATOR = /^[\s\p{P}\p{Cf}]/u;
const BETWEEN_WORDS = /([\p{L}\p{N}\p{M}])[\s\p{P}]+(?=[\p{L}\p{N}])/gu;

type Replace = (found: string) => string;
type Entry = [phrase: string, replace: Replace];

/** A tree of tokens: the cost of a line does not grow with the number of entries. */
interface Branch {
  next: Map<string, Branch>;
  replace?: Replace;
}

interface Tree extends Branch {
  /** Whether accents, and punctuation between two words, make no difference. That is so for masks. */
  isLoose: boolean;
}

/** Words, runs of spaces and single signs. Entries match whole tokens, hence whole words. */
function tokensOf(text: string): string[] {
  return (text.match(TOKEN) ?? []).flatMap((token) => (UNSPACED.test(token) ? [...token] : token));
}

/** Case, invisible characters and the kind of space or apostrophe never make a difference. */
function fold(token: string, isLoose = false): string {
  if (token.trim() === '') return ' ';
  const key = token === '’' ? "'" : token.replace(INVISIBLE, '').toUpperCase().toLowerCase();
  return isLoose ? key.normalize('NFD').replace(/[\u0300-\u036f]/g, '') : key;
}

function foldPhrase(phrase: string, isLoose = false): string[] {
  const text = phrase.replace(INVISIBLE, '').trim().normalize('NFC');
  return tokensOf(isLoose ? text.replace(BETWEEN_WORDS, '$1 ') : text).map((token) => fold(token, isLoose));
}

function buildTree(entries: Entry[], { isLoose }: { isLoose: boolean }): Tree {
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

/** Where the spaces and punctuation from `start` end. It is `start` if there are only spaces. */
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
    // In Chinese, a line break may fall inside a word.
    const breaksWord = token === '\n' && !afterSpace && UNSPACED.test(tokens[index - 1] ?? '');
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

/** The longest entry that starts at a token. */
function entryAt(root: Tree, tokens: string[], start: number) {
  let entry: { end: number; replace: Replace } | undefined;
  for (const [{ replace }, end] of walk(root, tokens, start)) {
    if (replace && end > (entry?.end ?? start)) entry = { end, replace };
  }
  return entry;
}

/** Replaces the longest entry at each place, in one pass: a replacement is not replaced again. */
function replaceAll(root: Tree, lines: string[]): string[] {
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
function straddlingStart(root: Tree, text: string, more: string): number {
  if (root.next.size === 0) return -1;
  const tokens = tokensOf(text + more);
  for (let [start, at] = [0, 0]; at < text.length; at += tokens[start++]?.length ?? 1) {
    const end = entryAt(root, tokens, start)?.end ?? start;
    if (at + tokens.slice(start, end).join('').length > text.length) return at;
  }
  return -1;
}

/** Whether a text stops inside an entry. */
function stopsInside(root: Tree, text: string): boolean {
  const tokens = tokensOf(text);
  const last = fold(tokens.pop() ?? '', root.isLoose);
  const reached = tokens.flatMap((_, start) =>
    [...walk(root, tokens, start)].filter(([, end]) => end === tokens.length).map(([branch]) => branch),
  );
  const branches = [root, ...reached];
  if (branches.some(({ next }) => next.get(last)?.replace)) return false;
  return branches.some(({ next }) => [...next.keys()].some((token) => token.startsWith(last)));
}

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

export const asterisks = (found: string) => found.replace(/[\p{M}\p{Cf}]/gu, '').replace(/\S/gu, '*');

export type Corrector = ReturnType<typeof createCorrector>;

export function createCorrector({ glossary = [], masked = [] }: Show) {
  const corrections = buildTree(listCorrections(glossary), { isLoose: false });
  const maskEntries = masked.map((phrase): Entry => [phrase, asterisks]);
  const masks = buildTree(maskEntries, { isLoose: true });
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

/** Corrects texts that may each have several rows, and italics. A row that comes out empty goes. */
export function correctRows(texts: string[], corrector: Corrector): string[] {
  const all = texts.map((text) => text.split('\n'));
  const rows = all.flat();
  const corrected = corrector
    .correct(rows.map(stripItalics))
    .map((text, at) => carryItalics(rows[at] ?? '', text, (part) => corrector.correct([part]).join('')));
  return all.map(({ length }) => corrected.splice(0, length).filter(Boolean).join('\n'));
}
