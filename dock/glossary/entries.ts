// Parses what the operator pastes into the glossary or the masked words, and merges it with what is there.
import { dsvFormat } from 'd3-dsv';
import type { Glossary } from '../../shared/settings/schema';
import { toGlossaryKey } from '../state/change';

const tidyCell = (cell: string) => cell.replace(/\s+/g, ' ').trim().normalize('NFC');

const createWordPattern = (words: string) => new RegExp(`(?:^|\\s)(?:${words})(?![\\p{L}\\d])`, 'iu');
/** Words that head the column of the words received, that of the words to show, and either one. */
const FROM_HEADER = createWordPattern(
  'mots?|termes?|textes?|expressions?|noms?|sources?|origina(?:l|ux)|origine|reçus?|reconnus?|entendus?|erreurs?|fautes?|faux|incorrect|remplacer|(?:re)?chercher|avant|ancien|^de$|^from$|words?|terms?|find|search|wrong|heard',
);
const TO_HEADER = createWordPattern(
  'cibles?|correcte?|corrections?|corrigée?|remplacements?|traductions?|après|nouveau|vers|par$|^à$|exacte?|voulue?|affich\\p{L}+|^to$|target|replace(?:ment)?|right',
);
const EITHER_HEADER = createWordPattern('français|anglais|colonne|column|forme|orthographe|graphie');
/** The header is looked for in this many rows. */
const TOP_ROWS = 3;

/** A copy from a spreadsheet has tabs. An export has semicolons or commas: the one that more rows have wins. */
function detectSeparator(text: string): string | undefined {
  if (text.includes('\t')) return '\t';
  const rows = text.replace(/"[^"]*"/g, '').split('\n');
  const [semicolons = 0, commas = 0] = [';', ','].map(
    (sign) => rows.filter((row) => row.includes(sign)).length,
  );
  if (commas > semicolons) return ',';
  return semicolons > 0 ? ';' : undefined;
}

/** Whether two cells name the columns, in this order. */
function namesColumns(from = '', to = ''): boolean {
  const isShort = `${from} ${to}`.split(' ').length <= 7;
  const namesSide = (cell: string, side: RegExp) => side.test(cell) || EITHER_HEADER.test(cell);
  return (
    isShort &&
    namesSide(from, FROM_HEADER) &&
    namesSide(to, TO_HEADER) &&
    from.toLowerCase() !== to.toLowerCase()
  );
}

const isHeader = ([left, right]: string[]) => namesColumns(left, right) || namesColumns(right, left);

/** How many of the first rows are a title or the columns' names. */
function countHeaderRows(rows: string[][]): number {
  const header = rows.slice(0, TOP_ROWS).findIndex(isHeader);
  if (header >= 0 || rows.length < 2) return header + 1;
  const [from = '', to] = rows[0] ?? [];
  // Beside an empty cell, `Glossaire` is a title, while `euh` is a word to remove.
  const isTitle = to === undefined || (to === '' && /^\p{Lu}/u.test(from) && rows.some(([, other]) => other));
  return isTitle ? 1 : 0;
}

/** The rows that are not empty. `raw` has their cells as pasted, and `number` counts from 1. */
function splitFilledRows(text: string, separator: string) {
  const findFirstFilled = (cells: string[]) => cells.findIndex((cell) => tidyCell(cell) !== '');
  const rows = dsvFormat(separator)
    .parseRows(text)
    .map((raw, index) => ({ raw, number: index + 1 }))
    .filter(({ raw }) => findFirstFilled(raw) >= 0);
  // The selection may have taken in empty columns on the left.
  const margin = rows.reduce((least, { raw }) => Math.min(least, findFirstFilled(raw)), Infinity);
  return rows.map((row) => ({ ...row, cells: row.raw.slice(margin).map(tidyCell) }));
}

/** Parses two columns of a spreadsheet, or throws in French. `skipped` has the rows taken for a title or a header. */
export function parseColumns(pasted: string): { entries: Glossary; skipped: string[] } {
  const text = pasted.replace(/^\ufeff/, '').replace(/^sep=.\r?\n/, '\n');
  const separator = detectSeparator(text);
  if (!separator)
    throw new Error('il faut deux colonnes, séparées par une tabulation, un point-virgule ou une virgule');
  const rows = splitFilledRows(text, separator);
  const headerCount = countHeaderRows(rows.map(({ cells }) => cells));
  if (headerCount === rows.length) throw new Error('il n’y a aucune entrée sous les titres');
  const header = rows[headerCount - 1]?.cells ?? [];
  const [left = '', right = ''] = header;
  if (namesColumns(right, left) && !namesColumns(left, right))
    throw new Error(`la colonne « ${right} » doit venir avant « ${left} »`);
  // Other columns are remarks if the header names them. Otherwise a cell may have been cut in two.
  const remarkColumns = Math.max(0, header.filter(Boolean).length - 2);

  const entries = rows.slice(headerCount).map(({ raw, number, cells }) => {
    const [from = '', to, ...more] = cells;
    const fail = (problem: string) => new Error(`la ligne ${number} ${problem}`);
    if (raw.some((cell) => cell.includes(separator) && cell.includes('\n')))
      throw fail('ouvre un guillemet sans le fermer');
    if (more.slice(remarkColumns).some(Boolean)) throw fail('a plus de deux colonnes');
    if (from === '') throw fail('n’a rien dans sa première colonne');
    // An empty second column removes the word, so a missing one must not pass for it.
    if (to === undefined) throw fail('n’a qu’une colonne');
    return { from, to };
  });
  return {
    entries,
    skipped: rows.slice(0, headerCount).map(({ cells }) => cells.filter(Boolean).join(' / ')),
  };
}

/** Adds `entries` to `glossary`. An entry that is there already, whatever its case, is replaced. */
export function mergeGlossary(glossary: Glossary, entries: Glossary) {
  const existing = new Map(glossary.map((entry) => [toGlossaryKey(entry.from), entry]));
  const incoming = new Map(entries.map((entry) => [toGlossaryKey(entry.from), entry]));
  const merged = new Map([...existing, ...incoming]);
  const replaced = [...incoming].filter(([key, { to }]) => existing.has(key) && existing.get(key)?.to !== to);
  return { glossary: [...merged.values()], added: merged.size - existing.size, replaced: replaced.length };
}

/** Parses words to mask, which are one a line or separated by commas. */
export function parseWords(text: string): string[] {
  return [...new Set(text.split(/[\n\r\t,;]/).map(tidyCell))].filter(Boolean);
}
