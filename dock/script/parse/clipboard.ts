// Takes a copied table from the clipboard's HTML, since its plain text has lost the italics and perhaps the columns.
import { tsvFormatRows } from 'd3-dsv';
import { markItalics, tagItalics } from '../../../shared/text/language/italics';
import { tidyText } from './parsed';

const isItalic = (element: HTMLElement) => element.matches('i, em') || element.style?.fontStyle === 'italic';

function extractText(node: Node, isInItalics = false): string {
  if (node.nodeType === Node.TEXT_NODE) return (node.textContent ?? '').replace(/[ \t\r\n]+/g, ' ');
  if (!(node instanceof HTMLElement) || node.matches('style, script, comment')) return '';
  if (node.matches('br')) return '\n';
  const startsItalics = !isInItalics && isItalic(node);
  const inner = [...node.childNodes]
    .map((child) => extractText(child, isInItalics || startsItalics))
    .join('');
  const text = startsItalics && inner.trim() ? `<i>${inner}</i>` : inner;
  return node.matches('p, div, li') ? `${text}\n` : text;
}

const countLetters = (text: string | null) => text?.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

const extractCell = (cell: HTMLElement) => tidyText(tagItalics(markItalics(tidyText(extractText(cell)))));

/** Text between the tables, such as a title, becomes a row of one cell. */
function extractRows(node: Node): string[][] {
  if (node instanceof HTMLTableElement)
    return [...node.rows].map(({ cells }) =>
      [...cells].flatMap((cell) => [
        extractCell(cell),
        ...new Array<string>(Math.max(0, cell.colSpan - 1)).fill(''),
      ]),
    );
  if (node instanceof Element && node.querySelector('table'))
    return [...node.childNodes].flatMap(extractRows);
  const text = tidyText(extractText(node));
  return text ? [[text]] : [];
}

/** Gives the table as tab-separated text, or `null` if less than half of what was copied is in a table. */
export function convertHtmlTable(html: string): string | null {
  if (!/<table/i.test(html)) return null;
  const { body } = new DOMParser().parseFromString(html, 'text/html');
  for (const element of body.querySelectorAll('style, script')) element.remove();
  const tables = [...body.querySelectorAll('table')].filter(
    (table) => !table.parentElement?.closest('table'),
  );
  const tableText = tables.map((table) => table.textContent).join('');
  if (countLetters(tableText) < countLetters(body.textContent) / 2) return null;
  return tsvFormatRows(extractRows(body));
}
