// What an overlay shows, by its public hooks and by its pixels.
import { PNG } from 'pngjs';
import { expect } from 'vitest';

/** The lines on screen. */
export const linesOf = (page) =>
  page.evaluate(() =>
    Array.from(document.querySelectorAll('[data-line]:not([hidden])'), (line) => line.textContent),
  );

export const expectLines = (page, lines) => expect.poll(() => linesOf(page)).toEqual(lines);

/** Resolves once an overlay has its settings. */
export const untilDrawn = (page) => page.waitForSelector('[data-subtitles]', { state: 'attached' });

export const styleOf = (page, property, selector = '[data-line]') =>
  page.evaluate(
    ([selector, property]) => {
      const element = document.querySelector(selector);
      return element && getComputedStyle(element)[property];
    },
    [selector, property],
  );

/** Runs in the page: the rows on screen, each with its text and its box. */
export function readRows() {
  const rows = [];
  for (const line of document.querySelectorAll('[data-line]')) {
    const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    let row;
    while (texts.nextNode()) {
      const node = texts.currentNode;
      for (let index = 0; index < node.length; index++) {
        const range = document.createRange();
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        const box = Array.from(range.getClientRects()).find(({ width }) => width > 0);
        if (!box) continue;
        if (!row || box.top > row.top + box.height / 2) {
          row = { text: '', top: box.top, bottom: box.bottom, left: box.left, right: box.right };
          rows.push(row);
        }
        row.text += node.data[index];
        row.left = Math.min(row.left, box.left);
        row.right = Math.max(row.right, box.right);
      }
    }
  }
  return rows;
}

export const rowsOf = (page) => page.evaluate(readRows);

/** From now on, notes every state of the screen. Resolves to a function that gives them. */
export async function recordScreen(page) {
  await page.evaluate(() => {
    const read = () =>
      Array.from(document.querySelectorAll('[data-line]'), (line) => line.textContent).join('|');
    window.states = [read()];
    window.mutations = 0;
    new MutationObserver((changes) => {
      window.mutations += changes.length;
      if (read() !== window.states.at(-1)) window.states.push(read());
    }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  });
  return () => page.evaluate(() => window.states);
}

export function readPixels(png) {
  const { width, height, data } = PNG.sync.read(png);
  const at = (x, y) => [...data.subarray((Math.floor(y) * width + Math.floor(x)) * 4).subarray(0, 4)];
  return {
    width,
    height,
    data,
    at,
    /** How many pixels pass `test(r, g, b, a)`, and the box round them. */
    find(test) {
      const found = { count: 0, left: width, right: 0, top: height, bottom: 0 };
      for (let index = 0; index < data.length; index += 4) {
        if (!test(data[index], data[index + 1], data[index + 2], data[index + 3])) continue;
        const x = (index / 4) % width;
        const y = Math.floor(index / 4 / width);
        found.count++;
        found.left = Math.min(found.left, x);
        found.right = Math.max(found.right, x + 1);
        found.top = Math.min(found.top, y);
        found.bottom = Math.max(found.bottom, y + 1);
      }
      return found;
    },
  };
}

export const pixelsOf = async (page) => readPixels(await page.screenshot({ omitBackground: true }));

export const painted = (_r, _g, _b, a) => a > 0;
export const white = (r, g, b, a) => a === 255 && Math.min(r, g, b) > 240;

export function expectNear(actual, expected, tolerance) {
  expect(Math.abs(actual - expected), `${actual} should be ${expected} ± ${tolerance}`).toBeLessThanOrEqual(
    tolerance,
  );
}
