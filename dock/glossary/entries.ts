import { dsvFormat } from 'd3-dsv';
import type { Glossary } from '../../shared/settings/schema';
import { glossaryKey } from '../state/change';

const tidy = (cell: string) => cell.replace(/\s+/g, ' ').trim().normalize('NFC');

const anyOf = (words: string) => new RegExp(`(?:^|\\s)(?:${words})(?![\\p{L}\\d])`, 'iu');
/** What a spreadsheet calls the column of the words received, that of the words to show, and either. */
const FROM = anyOf(
  'mots?|termes?|textes?|expressions?|noms?|sources?|origina(?:l|ux)|origine|reçus?|reconnus?|entendus?|erreurs?|fautes?|faux|incorrect|remplacer|(?:re)?chercher|avant|ancien|^de$|^from$|words?|terms?|find|search|wrong|heard',
);
const TO = anyOf(
  'cibles?|correcte?|corrections?|corrigée?|remplacements?|traductions?|après|nouveau|vers|par$|^à$|exacte?|voulue?|affich\\p{L}+|^to$|target|replace(?:ment)?|right',
);
const EITHER = anyOf('français|anglais|colonne|column|forme|orthographe|graphie');
/** A title and a heading are within this many rows of the top. */
const TOP_ROWS = 3;

/** Tabs, as a spreadsheet copies. Else semicolons or commas, as it exports: the one that more rows have. */
function separatorOf(text: string): string | undefined {
  if (text.includes('\t')) return '\t';
  const rows = text.replace(/"[^"]*"/g, '').split('\n');
  const [semicolons = 0, commas = 0] = [';', ','].map(
    (sign) => rows.filter((row) => row.includes(sign)).length,
  );
  return commas > semicolons ? ',' : semicolons > 0 ? ';' : undefined;
}

/** Whether two cells name the columns, in this order. */
function namesColumns(from = '', to = ''): boolean {
  const isShort = `${from} ${to}`.split(' ').length <= 7;
  const names = (cell: string, side: RegExp) => side.test(cell) || EITHER.test(cell);
  return isShort && names(from, FROM) && names(to, TO) && from.toLowerCase() !== to.toLowerCase();
}

const isHeader = ([left, right]: string[]) => namesColumns(left, right) || namesColumns(right, left);

/** How many of the first rows are a title or the columns' names. A lone first cell with a capital is a title. */
function countHeadings(rows: string[][]): number {
  const header = rows.slice(0, TOP_ROWS).findIndex(isHeader);
  if (header >= 0 || rows.length < 2) return header + 1;
  const [from = '', to] = rows[0] ?? [];
  return to === undefined || (to === '' && /^\p{Lu}/u.test(from) && rows.some(([, other]) => other)) ? 1 : 0;
}

/** Two columns of a spreadsheet. `skipped` holds the rows that were taken for headings. */
export function parseColumns(pasted: string): { entries: Glossary; skipped: string[] } {
  const text = pasted.replace(/^\ufeff/, '').replace(/^sep=.\r?\n/, '\n');
  const separator = separatorOf(text);
  if (!separator)
    throw new Error('il faut deux colonnes, séparées par une tabulation, un point-virgule ou une virgule');
  const firstFilled = (cells: string[]) => cells.findIndex((cell) => tidy(cell) !== '');
  const filled = dsvFormat(separator)
    .parseRows(text)
    .map((raw, index) => ({ raw, number: index + 1 }))
    .filter(({ raw }) => firstFilled(raw) >= 0);
  // The selection may have taken in empty columns on the left.
  const margin = filled.reduce((least, { raw }) => Math.min(least, firstFilled(raw)), Infinity);
  const rows = filled.map((row) => ({ ...row, cells: row.raw.slice(margin).map(tidy) }));
  const headings = countHeadings(rows.map(({ cells }) => cells));
  if (headings === rows.length) throw new Error('il n’y a aucune entrée sous les titres');
  const [left = '', right = ''] = rows[headings - 1]?.cells ?? [];
  if (namesColumns(right, left) && !namesColumns(left, right))
    throw new Error(`la colonne « ${right} » doit venir avant « ${left} »`);
  // Other columns are remarks if the header names them. Otherwise a cell may have been cut in two.
  const remarks = Math.max(0, (rows[headings - 1]?.cells.filter(Boolean).length ?? 0) - 2);

  const entries = rows.slice(headings).map(({ raw, number, cells }) => {
    const [from = '', to, ...more] = cells;
    const fail = (problem: string) => new Error(`la ligne ${number} ${problem}`);
    if (raw.some((cell) => cell.includes(separator) && cell.includes('\n')))
      throw fail('ouvre un guillemet sans le fermer');
    if (more.slice(remarks).some(Boolean)) throw fail('a plus de deux colonnes');
    if (from === '') throw fail('n’a rien dans sa première colonne');
    // An empty second column removes the word, so a missing one must not pass for it.
    if (to === undefined) throw fail('n’a qu’une colonne');
    return { from, to };
  });
  return { entries, skipped: rows.slice(0, headings).map(({ cells }) => cells.filter(Boolean).join(' / ')) };
}

/** `entries` over `glossary`: one that is there already, whatever its case, is replaced. */
export function mergeGlossary(glossary: Glossary, entries: Glossary) {
  const before = new Map(glossary.map((entry) => [glossaryKey(entry.from), entry]));
  const incoming = new Map(entries.map((entry) => [glossaryKey(entry.from), entry]));
  const merged = new Map([...before, ...incoming]);
  const replaced = [...incoming].filter(([key, { to }]) => before.has(key) && before.get(key)?.to !== to);
  return { glossary: [...merged.values()], added: merged.size - before.size, replaced: replaced.length };
}

/** Masked words, one a line or apart by commas. */
export function parseWords(text: string): string[] {
  return [...new Set(text.split(/[\n\r\t,;]/).map(tidy))].filter(Boolean);
}
