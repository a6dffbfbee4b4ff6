// The scrolling list of lines. It follows the newest, unless the reader has scrolled back.
import type { ShownLine } from '../../shared/show/picture/selection';
import { listRuns } from '../../shared/text/language/italics';
import { findElement } from './element';

/** A reader who is this near the end is still following the newest line. */
const NEAR_END_PX = 24;
/** More new lines than this at once are a past to scroll through, not speech to read aloud. */
const MAX_SPOKEN_LINES = 5;

/** Leaves alone the children that need not move: a screen reader would read a moved one again. */
function updateChildren(parent: HTMLElement, children: HTMLElement[]) {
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

function writeParagraph(paragraph: HTMLElement, { text, italics, rightToLeft }: ShownLine) {
  const italicsKey = String(italics ?? '');
  if (paragraph.textContent !== text || (paragraph.dataset.italics ?? '') !== italicsKey) {
    paragraph.textContent = '';
    paragraph.append(...listRuns(text, italics).map(drawRun));
    paragraph.dataset.italics = italicsKey;
  }
  const dir = rightToLeft ? 'rtl' : 'ltr';
  if (paragraph.dir !== dir) paragraph.dir = dir;
}

function createParagraph(): HTMLElement {
  const paragraph = document.createElement('p');
  paragraph.dataset.line = '';
  return paragraph;
}

export function createList() {
  const scroller = findElement('main');
  const drafts = findElement('.drafts');
  /** This button goes back to the newest line. Whether it is hidden is the record of whether the list follows. */
  const newestButton = findElement('.newest');
  let finals = findElement('.finals');
  let paragraphs = new Map<string, HTMLElement>();
  /** Where this page last put the scroll. Only the reader moves it up from there. */
  let ownScrollTop = 0;

  const isAtEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight <= NEAR_END_PX;
  const isFollowing = () => newestButton.hidden;

  function setFollowing(follows: boolean) {
    newestButton.hidden = follows;
  }

  function noteScroll() {
    if (isAtEnd()) setFollowing(true);
    else if (scroller.scrollTop < ownScrollTop - 1) setFollowing(false);
  }

  function scrollIfFollowing() {
    if (isFollowing()) scroller.scrollTop = scroller.scrollHeight;
    else if (isAtEnd()) setFollowing(true);
    ownScrollTop = scroller.scrollTop;
  }

  /** Runs a change of the page. The newest line stays in view, or else the one being read stays where it is. */
  function preserveScroll(change: () => void) {
    noteScroll();
    const { top } = scroller.getBoundingClientRect();
    const candidates = isFollowing() ? [] : [...paragraphs.values()];
    const positions = candidates.map((paragraph) => ({ paragraph, box: paragraph.getBoundingClientRect() }));
    change();
    const firstInView = positions.find(({ paragraph, box }) => box.bottom > top && paragraph.isConnected);
    if (firstInView) {
      const shift = firstInView.paragraph.getBoundingClientRect().top - firstInView.box.top;
      // Setting `scrollTop`, even to the same value, would stop a flick.
      if (Math.abs(shift) >= 1) scroller.scrollTop += shift;
    } else if (!isFollowing()) setFollowing(true);
    scrollIfFollowing();
  }

  function draw(lines: ShownLine[]) {
    const isBacklog = lines.filter(({ id }) => !paragraphs.has(id)).length > MAX_SPOKEN_LINES;
    const entries = lines.map((line) => {
      const paragraph = paragraphs.get(line.id) ?? createParagraph();
      writeParagraph(paragraph, line);
      return [line.id, paragraph] as const;
    });
    paragraphs = new Map(entries);
    const children = entries.map(([, paragraph]) => paragraph);
    const firstDraft = lines.findIndex(({ open }) => open);
    const finalCount = firstDraft < 0 ? lines.length : firstDraft;
    updateChildren(drafts, children.slice(finalCount));
    // A screen reader does not speak what a live region already holds as it enters the page.
    const region = isBacklog ? (finals.cloneNode() as HTMLElement) : finals;
    updateChildren(region, children.slice(0, finalCount));
    if (isBacklog) finals.replaceWith(region);
    finals = region;
  }

  scroller.tabIndex = 0;
  scroller.addEventListener('scroll', noteScroll);
  new ResizeObserver(scrollIfFollowing).observe(scroller);
  newestButton.addEventListener('click', () => {
    setFollowing(true);
    scrollIfFollowing();
  });

  return { preserveScroll, show: (lines: ShownLine[]) => preserveScroll(() => draw(lines)) };
}
