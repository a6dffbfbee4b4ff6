import { chromium } from 'playwright-core';
import { later } from './cleanup.js';
import { startAbsolute } from './hosts.js';

export const FULL_HD = { width: 1920, height: 1080 };
export const DOCK = { width: 300, height: 900 };

/** A Chromium in which `http://absolute` is the disk, as in OBS. With `profile`, its storage lasts. */
export async function startBrowser({ profile, disk, ...contextOptions } = {}) {
  disk ??= await startAbsolute();
  const options = {
    executablePath: process.env.CHROME_PATH,
    args: [
      `--host-resolver-rules=MAP absolute:80 127.0.0.1:${disk.port}`,
      '--disable-gpu',
      '--no-proxy-server',
    ],
  };
  const browser = profile ? null : await chromium.launch(options);
  const context = await (browser?.newContext(contextOptions) ??
    chromium.launchPersistentContext(profile, options));
  const close = () => (browser ?? context).close();
  later(close);
  context.setDefaultTimeout(20_000);
  const uncaught = [];

  /** `page.errors` holds the product's own console errors, without the browser's network notes. */
  async function open(url, viewport = { width: 960, height: 540 }, prepare) {
    const page = await context.newPage();
    page.errors = [];
    page.on('console', (message) => {
      if (message.type() === 'error' && message.args().length > 0) page.errors.push(message.text());
    });
    page.on('pageerror', (error) => uncaught.push(error.message));
    await page.setViewportSize(viewport);
    await prepare?.(page);
    await page.goto(url, { waitUntil: 'domcontentloaded' });
    return page;
  }

  // No page may ever leave a failure uncaught.
  later(() => {
    if (uncaught.length > 0) throw new Error(`Uncaught in a page: ${uncaught.join(' | ')}`);
  });
  return { context, disk, open, close };
}
