import { dsvFormat } from 'd3-dsv';
import type { Glossary } from '../../shared/settings/schema';

const tidy = (cell: string) => cell.replace(/\s+/g, ' ').trim().normalize('NFC');
const keyOf = (from: string) => tidy(from).toLowerCase().replaceAll('’', "'");

/** Two columns as a spreadsheet copies them (tabs) or, in France, exports them (semicolons). */
export function parseColumns(text: string): Glossary {
  const separator = ['\t', ';'].find((candidate) => text.includes(candidate));
  if (!separator) throw new Error('il faut deux colonnes, séparées par une tabulation ou un point-virgule');
  const rows = dsvFormat(separator).parseRows(text.replace(/^\ufeff/, ''));
  // The selection may have taken in empty columns on the left.
  const firstFilled = (cells: string[]) => cells.findIndex((cell) => tidy(cell) !== '');
  const margin = rows
    .map(firstFilled)
    .reduce((least, at) => (at < 0 ? least : Math.min(least, at)), Infinity);

  return rows.flatMap((cells, index) => {
    if (firstFilled(cells) < 0) return [];
    const [from = '', to = '', ...more] = cells.slice(margin).map(tidy);
    const fail = (problem: string) => new Error(`la ligne ${index + 1} ${problem}`);
    if (cells.some((cell) => cell.includes(separator) && cell.includes('\n')))
      throw fail('ouvre un guillemet sans le fermer');
    if (more.some(Boolean)) throw fail('a plus de deux colonnes');
    if (from === '') throw fail('n’a rien dans sa première colonne');
    // An empty second column removes the word, so a missing one must not pass for it.
    if (cells.length - margin < 2) throw fail('n’a qu’une colonne');
    return [{ from, to }];
  });
}

/** `entries` over `glossary`: one that is there already, whatever its case, is replaced. */
export function mergeGlossary(glossary: Glossary, entries: Glossary) {
  const before = new Map(glossary.map((entry) => [keyOf(entry.from), entry]));
  const incoming = new Map(entries.map((entry) => [keyOf(entry.from), entry]));
  const merged = new Map([...before, ...incoming]);
  const replaced = [...incoming].filter(([key, { to }]) => before.has(key) && before.get(key)?.to !== to);
  return { glossary: [...merged.values()], added: merged.size - before.size, replaced: replaced.length };
}

/** Masked words, one a line or apart by commas. */
export function parseWords(text: string): string[] {
  return [...new Set(text.split(/[\n\r\t,;]/).map(tidy))].filter(Boolean);
}
