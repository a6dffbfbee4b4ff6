// Opening what a release stored.
import { expect } from 'vitest';
import { linesOf } from './screen.js';

export function writeAll(write, files) {
  for (const [name, content] of Object.entries(files)) write(name, content);
}

/** Puts a fixture's entries into the browser's storage, with these addresses for its placeholders. */
export async function fillStorage({ overlay }, entries, addresses) {
  const filled = JSON.stringify(entries).replace(/\{\{(\w+)\}\}/g, (_, name) => addresses[name]);
  const page = await overlay('LISEZMOI.txt');
  await page.evaluate((entries) => Object.assign(localStorage, entries) && undefined, JSON.parse(filled));
  await page.close();
}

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
  return {
    /** Resolves once the last word of each of these texts has reached the page, and it has none on screen. */
    async expectKeptOff(texts) {
      for (const text of texts.filter(Boolean))
        await expect.poll(() => received).toContain(/(\w+)\W*$/.exec(text)[1]);
      await page.waitForSelector('[data-subtitles]', { state: 'attached' });
      expect(await linesOf(page), file).toEqual([]);
    },
    /** These lines are on screen, and no other has ever been. */
    async expectOnly(lines) {
      await expect.poll(() => linesOf(page), { message: file }).toEqual(lines);
      expect(new Set(await page.evaluate(() => [...window.shown])), file).toEqual(new Set(lines));
    },
  };
}
