import type { Show } from '../settings/schema';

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

function plant(entries: [string, (found: string) => string][]): Branch {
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

/** Replaces the longest entry at each place, in one pass: a replacement is not replaced again. */
function replaceAll(root: Branch, line: string): string {
  if (root.next.size === 0) return line;
  const tokens = tokensOf(line);
  const folded = tokens.map(fold);
  let result = '';
  for (let start = 0; start < tokens.length; ) {
    let end = start + 1;
    let text = tokens[start] ?? '';
    let branch: Branch | undefined = root;
    for (let index = start; branch && index < tokens.length; index++) {
      branch = branch.next.get(folded[index] ?? '');
      if (!branch?.replace) continue;
      end = index + 1;
      text = branch.replace(tokens.slice(start, end).join(''));
    }
    if (text === '') {
      // A removed word takes one of its spaces along, and the comma that it would leave stranded.
      if (folded[end] === ',' && (result === '' || /[,.!?]\s$/.test(result))) end++;
      if (folded[end] === ' ' && (result === '' || /\s$/.test(result))) end++;
      else if (folded[end] === ',' || folded[end] === '.') result = result.trimEnd();
    }
    result += text;
    start = end;
  }
  return result === line || LETTER.test(result) || !LETTER.test(line) ? result.trim() : '';
}

const asterisks = (found: string) => found.replace(/\p{M}/gu, '').replace(/\S/gu, '*');

/** The glossary, then the masked words. A line may come out empty. */
export function createCorrector({ glossary = [], masked = [] }: Show): (line: string) => string {
  const corrections = plant(glossary.map(({ from, to }) => [from, () => to]));
  const masks = plant(masked.map((word) => [word, asterisks]));
  return (line) => replaceAll(masks, replaceAll(corrections, line));
}
