// The lines, and the reader's place among them.
import type { ShownLine } from '../../shared/show/picture/selection';
import { listRuns } from '../../shared/text/language/italics';
import { element } from './element';

/** So near the end, the reader is still following. */
const NEAR_PX = 24;
/** More new lines than this at once are a past to scroll through, not speech to read aloud. */
const SPOKEN_LINES = 5;

/** Leaves alone the children that are in place: a screen reader would read a moved one again. */
function fill(parent: HTMLElement, children: HTMLElement[]) {
  const wanted = new Set<Element>(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

const drawRun = ({ text, isItalic }: { text: string; isItalic: boolean }) =>
  isItalic ? Object.assign(document.createElement('i'), { textContent: text }) : text;

export function createList() {
  const [scroller, drafts, newest] = [element('main'), element('.drafts'), element('.newest')];
  let finals = element('.finals');
  let paragraphs = new Map<string, HTMLElement>();
  /** Where this page last put the scroll. Only the reader moves it up from there. */
  let placedAt = 0;

  const isAtEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight <= NEAR_PX;

  function noteScroll() {
    if (isAtEnd() || scroller.scrollTop < placedAt - 1) newest.hidden = isAtEnd();
  }

  function settle() {
    if (newest.hidden) scroller.scrollTop = scroller.scrollHeight;
    newest.hidden ||= isAtEnd();
    placedAt = scroller.scrollTop;
  }

  /** Runs a change of the page. The newest line stays in view, or else the one being read stays where it is. */
  function keepingPlace(change: () => void) {
    noteScroll();
    const { top } = scroller.getBoundingClientRect();
    const boxes = (newest.hidden ? [] : [...paragraphs.values()]).map(
      (line) => [line, line.getBoundingClientRect()] as const,
    );
    change();
    const [line, box] = boxes.find(([line, { bottom }]) => bottom > top && line.isConnected) ?? [];
    const moved = line && box ? line.getBoundingClientRect().top - box.top : 0;
    // Setting it, even to the same value, would stop a flick.
    if (Math.abs(moved) >= 1) scroller.scrollTop += moved;
    newest.hidden ||= !line;
    settle();
  }

  function paragraphOf({ id, text, italics, rightToLeft }: ShownLine): HTMLElement {
    const paragraph = paragraphs.get(id) ?? document.createElement('p');
    const dir = rightToLeft ? 'rtl' : 'ltr';
    if (paragraph.textContent !== text || (paragraph.dataset.italics ?? '') !== String(italics ?? '')) {
      paragraph.textContent = '';
      paragraph.append(...listRuns(text, italics).map(drawRun));
      paragraph.dataset.italics = String(italics ?? '');
    }
    if (paragraph.dir !== dir) Object.assign(paragraph, { dir }).dataset.line = '';
    return paragraph;
  }

  function draw(lines: ShownLine[]) {
    const isPast = lines.filter(({ id }) => !paragraphs.has(id)).length > SPOKEN_LINES;
    const all = lines.map((line) => [line.id, paragraphOf(line)] as const);
    paragraphs = new Map(all);
    const firstDraft = lines.findIndex(({ open }) => open);
    const children = all.map(([, paragraph]) => paragraph);
    fill(drafts, firstDraft < 0 ? [] : children.splice(firstDraft));
    // A live region says nothing of what it holds as it enters the page.
    const region = isPast ? (finals.cloneNode() as HTMLElement) : finals;
    fill(region, children);
    if (isPast) finals.replaceWith(region);
    finals = region;
  }

  scroller.tabIndex = 0;
  scroller.addEventListener('scroll', noteScroll);
  new ResizeObserver(settle).observe(scroller);
  newest.addEventListener('click', () => {
    newest.hidden = true;
    settle();
  });

  return { keepingPlace, show: (lines: ShownLine[]) => keepingPlace(() => draw(lines)) };
}
