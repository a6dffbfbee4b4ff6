// Measures text as a line of a block would draw it, the user's CSS included.
import { measureRowHeight } from './measure';

/** This text's width changes with the font, the spacing and the case, so it reveals a new look. */
const SAMPLE = 'Hamburgefonstiv 0123, été.';
const MAX_CACHED_WIDTHS = 4000;

export interface Metrics {
  width: number;
  rowHeight: number;
  centred: boolean;
  sampleWidth: number;
}

/** The probe is an empty line, which is only in the page while it measures. */
export function createProbe(container: HTMLElement) {
  const element = document.createElement('div');
  element.dataset.line = '';
  element.style.cssText = 'position:absolute;width:100%;box-sizing:border-box;visibility:hidden';
  const root = element.attachShadow({ mode: 'closed' });
  const cachedWidths = new Map<string, number>();
  let sampleWidth = 0;

  /** A computed width is not rounded, and the preview's scale does not affect it. */
  const readWidth = (box: Element) => Number.parseFloat(getComputedStyle(box).width) || 0;

  function measureInPage<T>(texts: string[], read: (widths: number[], rowWidth: number) => T): T {
    const boxes = texts.map((text) => {
      const box = document.createElement('div');
      box.style.cssText = 'width:max-content';
      box.textContent = text;
      return box;
    });
    const row = document.createElement('div');
    root.replaceChildren(row);
    for (const box of boxes) root.append(box);
    container.append(element);
    try {
      return read(boxes.map(readWidth), readWidth(row));
    } finally {
      element.remove();
    }
  }

  return {
    readMetrics: (): Metrics =>
      measureInPage([SAMPLE], ([sample = 0], width) => {
        if (sample !== sampleWidth) cachedWidths.clear();
        sampleWidth = sample;
        const centred = getComputedStyle(element).textAlign === 'center';
        return { width, rowHeight: measureRowHeight({ element }), centred, sampleWidth };
      }),

    measure(texts: string[]): number[] {
      if (cachedWidths.size > MAX_CACHED_WIDTHS) cachedWidths.clear();
      const newTexts = [...new Set(texts)].filter((text) => !cachedWidths.has(text));
      const widths = newTexts.length > 0 ? measureInPage(newTexts, (each) => each) : [];
      for (const [index, text] of newTexts.entries()) cachedWidths.set(text, widths[index] ?? 0);
      return texts.map((text) => cachedWidths.get(text) ?? 0);
    },
  };
}
