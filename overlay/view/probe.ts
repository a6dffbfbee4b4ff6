// Measures text as a line of a block would draw it, the user's CSS included.
import { rowHeight } from './measure';

/** Tells one font, spacing or case from another. */
const SAMPLE = 'Hamburgefonstiv 0123, été.';
const KNOWN_WIDTHS = 4000;

export interface Metrics {
  width: number;
  rowHeight: number;
  centred: boolean;
  sampleWidth: number;
}

/** The probe is an empty line, which is only in the page during the call. */
export function createProbe(container: HTMLElement) {
  const element = document.createElement('div');
  element.dataset.line = '';
  element.style.cssText = 'position:absolute;width:100%;box-sizing:border-box;visibility:hidden';
  const root = element.attachShadow({ mode: 'closed' });
  const known = new Map<string, number>();
  let sampleWidth = 0;

  /** Computed widths are exact, and the preview's scale leaves them alone. */
  const widthOf = (box: Element) => Number.parseFloat(getComputedStyle(box).width) || 0;

  function withTexts<T>(texts: string[], read: (widths: number[], width: number) => T): T {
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
      return read(boxes.map(widthOf), widthOf(row));
    } finally {
      element.remove();
    }
  }

  return {
    metrics: (): Metrics =>
      withTexts([SAMPLE], ([sample = 0], width) => {
        if (sample !== sampleWidth) known.clear();
        sampleWidth = sample;
        const centred = getComputedStyle(element).textAlign === 'center';
        return { width, rowHeight: rowHeight({ element }), centred, sampleWidth };
      }),

    measure(texts: string[]): number[] {
      if (known.size > KNOWN_WIDTHS) known.clear();
      const missing = [...new Set(texts)].filter((text) => !known.has(text));
      const widths = missing.length > 0 ? withTexts(missing, (each) => each) : [];
      for (const [index, text] of missing.entries()) known.set(text, widths[index] ?? 0);
      return texts.map((text) => known.get(text) ?? 0);
    },
  };
}
