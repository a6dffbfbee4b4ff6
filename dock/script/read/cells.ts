// Splits a table. A library would take the quotation marks that open and close a speech for its own.

const QUOTED = /"([^"]*(?:""[^"]*)*)"/y;

interface Cell {
  raw: string;
  /** Set if it is between quotes from end to end. */
  inner?: string;
}

function cellAt(text: string, at: number, separator: string, forbidden: RegExp): Cell {
  const endsAt = (index: number) => index >= text.length || text[index] === separator || text[index] === '\n';
  QUOTED.lastIndex = at;
  const [raw, inner] = QUOTED.exec(text) ?? [];
  if (raw && endsAt(at + raw.length) && !forbidden.test(raw))
    return { raw, inner: inner?.replaceAll('""', '"') };
  let end = at;
  while (!endsAt(end)) end++;
  return { raw: text.slice(at, end) };
}

/** `forbidden` is what a quoted cell cannot hold. */
function rowsOf(text: string, separator: string, forbidden: RegExp): Cell[][] {
  let row: Cell[] = [];
  const rows = [row];
  for (let at = 0; at <= text.length; at++) {
    const cell = cellAt(text, at, separator, forbidden);
    row.push(cell);
    at += cell.raw.length;
    if (text[at] !== '\n') continue;
    row = [];
    rows.push(row);
  }
  return rows;
}

const countWidths = (rows: Cell[][]) =>
  new Set(rows.map(({ length }) => length).filter((length) => length > 1)).size;

export function cellsOf(text: string, separator: string): string[][] {
  // A quotation that runs over two rows looks like a cell of two lines, but leaves the table uneven.
  const readings = (separator === '\t' ? [/\t/, /[\t\n]/, /\n/] : [/\t/]).map((each) =>
    rowsOf(text, separator, each),
  );
  const [rows = []] = readings.sort((a, b) => countWidths(a) - countWidths(b));
  // Between tabs, a spreadsheet only quotes a cell that holds a line break, a tab or a quote, unless it quotes them all.
  const quotesAll =
    separator !== '\t' ||
    rows.every((cells) => cells.every(({ raw, inner }) => inner !== undefined || !/\p{L}/u.test(raw)));
  return rows.map((cells) =>
    cells.map(({ raw, inner }) =>
      inner !== undefined && (quotesAll || /["\n\t]/.test(inner)) ? inner : raw,
    ),
  );
}
