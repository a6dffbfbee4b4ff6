// A table as a word processor or a spreadsheet copies it. Its plain text has lost the italics, and perhaps the columns.
import { tsvFormatRows } from 'd3-dsv';
import { markItalics, tagItalics } from '../../../shared/text/language/italics';
import { tidy } from './reading';

const isItalic = (element: HTMLElement) => element.matches('i, em') || element.style?.fontStyle === 'italic';

function readNode(node: Node, isInItalics = false): string {
  if (node.nodeType === Node.TEXT_NODE) return (node.textContent ?? '').replace(/[ \t\r\n]+/g, ' ');
  if (!(node instanceof HTMLElement) || node.matches('style, script, comment')) return '';
  if (node.matches('br')) return '\n';
  const opens = !isInItalics && isItalic(node);
  const inner = [...node.childNodes].map((child) => readNode(child, isInItalics || opens)).join('');
  const text = opens && inner.trim() ? `<i>${inner}</i>` : inner;
  return node.matches('p, div, li') ? `${text}\n` : text;
}

const countLetters = (text: string | null) => text?.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/** Its rows, apart by tabs; `null` if what was copied is not mostly a table. */
export function readHtmlTable(html: string): string | null {
  if (!/<table/i.test(html)) return null;
  const { body } = new DOMParser().parseFromString(html, 'text/html');
  for (const element of body.querySelectorAll('style, script')) element.remove();
  const tables = [...body.querySelectorAll('table')].filter(
    (table) => !table.parentElement?.closest('table'),
  );
  if (2 * countLetters(tables.map((table) => table.textContent).join('')) < countLetters(body.textContent))
    return null;

  const readCell = (cell: HTMLElement) => tidy(tagItalics(markItalics(tidy(readNode(cell)))));
  /** What stands between the tables, such as a title, is a row of one cell. */
  function readRows(node: Node): string[][] {
    if (node instanceof HTMLTableElement)
      return [...node.rows].map(({ cells }) =>
        [...cells].flatMap((cell) => [
          readCell(cell),
          ...new Array<string>(Math.max(0, cell.colSpan - 1)).fill(''),
        ]),
      );
    if (node instanceof Element && node.querySelector('table')) return [...node.childNodes].flatMap(readRows);
    const text = tidy(readNode(node));
    return text ? [[text]] : [];
  }
  return tsvFormatRows(readRows(body));
}
