import { expect } from 'vitest';
import { linesOf, untilDrawn } from './screen.js';

/** Opens an overlay, and notes from its very start what it receives and each line that it shows. */
export async function watch({ overlay }, file) {
  let received = '';
  const page = await overlay(file, undefined, async (page) => {
    const note = (text) => {
      received += text;
    };
    page.on('response', (response) => {
      if (response.url().includes('.txt')) response.text().then(note, () => {});
    });
    page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => note(payload)));
    await page.addInitScript(() => {
      window.shown = new Set();
      new MutationObserver(() => {
        for (const line of document.querySelectorAll('[data-line]'))
          if (!line.hidden) window.shown.add(line.textContent);
      }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    });
  });
  /** Resolves once the last word of this text has reached the page. */
  const untilReceived = (text) => expect.poll(() => received).toContain(/(\w+)\W*$/.exec(text)[1]);
  return {
    page,
    untilReceived,
    /** Resolves once these texts have reached the page, and it has none on screen. */
    async expectKeptOff(texts) {
      for (const text of texts.filter(Boolean)) await untilReceived(text);
      await untilDrawn(page);
      expect(await linesOf(page), file).toEqual([]);
    },
    /** These lines are on screen, and no other has ever been. */
    async expectOnly(lines) {
      await expect.poll(() => linesOf(page), { message: file }).toEqual(lines);
      expect(new Set(await page.evaluate(() => [...window.shown])), file).toEqual(new Set(lines));
    },
  };
}
