// One line's element. Its outline and highlight are copies of the text, painted under every letter of
// every line: drawn with the text, a thick outline would cover the row above. The copies are in a
// closed shadow root, so they inherit the user's CSS while the line's `textContent` holds its text only once.
import { sameJson } from '../../shared/base/json';
import type { PacedRow } from '../../shared/show/pace/pacer';
import { type Italics, listRuns } from '../../shared/text/language/italics';

const LAYERS_CSS = `
  div { position: absolute; top: 0; right: 0; left: 0; padding: inherit; color: transparent; }
  .highlight {
    z-index: -2;
    display: var(--highlight-display);
    opacity: var(--highlight-opacity);
    text-shadow: none;
    clip-path: inset(0 -100em);
  }
  .highlight .text {
    --side: calc(0.18em + var(--outline-width));
    background: var(--highlight);
    box-shadow: 0 0 0 0.14em var(--highlight), var(--side) 0 0 0.14em var(--highlight),
      calc(0px - var(--side)) 0 0 0.14em var(--highlight);
    -webkit-box-decoration-break: clone;
  }
  .outline { z-index: -1; display: var(--outline-display); }
  slot { text-shadow: none; }
`;

/** French spaces at which a row must not break: those of `« Oui ! »`, and that of `20 %`. */
const UNBREAKABLE = /((?:«\s+)+|(?:\s+[?!:;»%]+(?![\p{L}\p{N}]))+)/u;

export interface LineElement {
  id: string;
  element: HTMLElement;
  text: string;
  /** How many of the text's first characters have scrolled away. */
  hiddenCharacters: number;
  italics?: Italics;
  /** The line's rows, if a pace has set them. */
  rows?: PacedRow[];
  /** The highlight's layer and the outline's. */
  copies: HTMLElement[];
}

function createSpan(style: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement('span');
  element.style.cssText = style;
  element.append(...children);
  return element;
}

/** The text keeps its own spaces: the ones that must not break a row are only styled so. */
function keepPunctuationAttached(text: string): (Node | string)[] {
  return text
    .split(UNBREAKABLE)
    .map((part, index) => (index % 2 ? createSpan('white-space:nowrap', part) : part))
    .filter(Boolean);
}

function createItalic(nodes: (Node | string)[]): HTMLElement {
  const element = document.createElement('i');
  element.append(...nodes);
  return element;
}

function createTextNodes({ text, hiddenCharacters, italics }: LineElement): (Node | string)[] {
  const shown = listRuns(text, italics, hiddenCharacters).flatMap((run) =>
    run.isItalic ? createItalic(keepPunctuationAttached(run.text)) : keepPunctuationAttached(run.text),
  );
  if (hiddenCharacters === 0) return shown;
  return [createSpan('display:none', text.slice(0, hiddenCharacters)), ...shown];
}

export function createLine(id: string): LineElement {
  const element = document.createElement('div');
  element.dataset.line = '';
  element.dataset.id = id;
  const style = document.createElement('style');
  style.textContent = LAYERS_CSS;
  const root = element.attachShadow({ mode: 'closed' });
  root.append(style);
  const copies = ['highlight', 'outline'].map((name) => {
    const layer = document.createElement('div');
    layer.className = name;
    layer.setAttribute('aria-hidden', 'true');
    root.append(layer);
    return layer;
  });
  root.append(document.createElement('slot'));
  return { id, element, text: '', hiddenCharacters: 0, copies };
}

/** Wraps a copy's text in the span that the highlight paints. */
function createCopyText(...nodes: (Node | string)[]): HTMLElement {
  const element = createSpan('', ...nodes);
  element.className = 'text';
  return element;
}

/** A paced row has a fixed indent, so that its words do not move as it gains more. */
function createPacedRows(rows: PacedRow[], wrap: (text: string) => Node | string): HTMLElement[] {
  return rows.map(({ text, indent }, index) =>
    createSpan(
      `display:block;white-space:nowrap;text-align:start;padding-inline-start:${indent}px`,
      wrap(index === rows.length - 1 ? text.trimEnd() : text),
    ),
  );
}

type Content = Pick<LineElement, 'text' | 'rows' | 'italics'>;

export const hasContent = (line: LineElement, { text, rows, italics }: Content) =>
  line.text === text && sameJson([line.rows, line.italics], [rows, italics]);

/** Rows that have scrolled away are not clipped but left out, so that no outline is ever cut. */
export function writeLine(line: LineElement, content: Content, hiddenCharacters: number) {
  if (line.hiddenCharacters === hiddenCharacters && hasContent(line, content)) return;
  const { text, rows, italics } = content;
  line.rows = rows;
  line.italics = italics;
  line.text = text;
  line.hiddenCharacters = hiddenCharacters;
  line.element.hidden = hiddenCharacters >= text.length;
  line.element.replaceChildren(...(rows ? createPacedRows(rows, String) : createTextNodes(line)));
  for (const copy of line.copies)
    copy.replaceChildren(
      ...(rows ? createPacedRows(rows, createCopyText) : [createCopyText(...createTextNodes(line))]),
    );
}
