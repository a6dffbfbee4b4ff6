// The audience's page, as a phone opens it.
const PHONE = { width: 360, height: 640 };

export const openPhone = ({ browser, base }, query = '', languages = ['en-GB'], prepare = undefined) =>
  browser.open(`${base}reader.html${query}`, PHONE, async (page) => {
    await page.addInitScript((value) => Object.defineProperty(navigator, 'languages', { value }), languages);
    await prepare?.(page);
  });

/** Locks or unlocks the screen. */
export const setLocked = (phone, value) =>
  phone.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  }, value);
