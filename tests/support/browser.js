import { chromium } from 'playwright-core';
import { later } from './cleanup.js';
import { readAbsolute, startAbsolute } from './hosts.js';

export const FULL_HD = { width: 1920, height: 1080 };
export const DOCK = { width: 300, height: 900 };

/** This list replaces Playwright's. The first two rows are pages of Chromium's own, which double a test's cost. */
const UNWANTED_FEATURES = [
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton',
  'PreloadTopChromeWebUI,SpareRendererForSitePerProcess',
  'PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch',
  // As in OBS 33. It only matters to a page with no IP address: see `newest`.
  'LocalNetworkAccessChecksWebSockets',
];

const launchOptions = (disk) => ({
  executablePath: process.env.CHROME_PATH,
  args: [
    `--host-resolver-rules=MAP absolute:80 127.0.0.1:${disk.port}`,
    '--disable-gpu',
    '--no-proxy-server',
    `--disable-features=${UNWANTED_FEATURES}`,
  ],
});

/** One Chromium serves every test of a worker, with the disk that it was pointed at. */
let shared;

async function launch() {
  const disk = await startAbsolute({ lasting: true });
  return { disk, browser: await chromium.launch(launchOptions(disk)) };
}

/** For a script. A test worker's Chromium ends with the worker. */
export async function closeChromium() {
  const { browser, disk } = (await shared) ?? {};
  shared = undefined;
  await browser?.close();
  disk?.close();
}

/**
 * A browser with a storage of its own, in which `http://absolute` is the disk, as in OBS. With `profile`,
 * that storage lasts. With `newest`, those pages have no IP address, as in OBS 33: they may open a
 * WebSocket to loopback, and make no request there. With `clock`, `skip` puts every page's clock forward.
 */
export async function startBrowser({ profile, newest = false, clock = false, ...contextOptions } = {}) {
  shared ??= launch();
  const { browser, disk } = await shared;
  later(disk.reset);
  const context = await (profile
    ? chromium.launchPersistentContext(profile, launchOptions(disk))
    : browser.newContext(contextOptions));
  const close = () => context.close();
  later(close);
  context.setDefaultTimeout(30_000);
  if (clock) await context.clock.install();
  if (newest) {
    await context.route('http://absolute/**', async (route) => {
      const { body, contentType } = await readAbsolute(new URL(route.request().url()).pathname, disk);
      await (body ? route.fulfill({ body, contentType }) : route.abort());
    });
  }
  const uncaught = [];

  /** `page.errors` holds the product's own console errors, without the browser's network notes. */
  async function open(url, viewport = { width: 960, height: 540 }, prepare) {
    const page = await context.newPage();
    page.errors = [];
    page.on('console', (message) => {
      if (message.type() === 'error' && message.args().length > 0) page.errors.push(message.text());
      if (message.text().startsWith('Erreur interne')) uncaught.push(message.text());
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
  return { context, disk, open, close, skip: (ms) => context.clock.fastForward(ms) };
}

/** For `prepare`: the browser's clock then only moves by `page.clock.runFor`, however slow the machine is. */
export const stopClock = (page) => page.clock.pauseAt(Date.now() + 60_000);
