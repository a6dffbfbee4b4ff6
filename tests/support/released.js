export function writeAll(write, files) {
  for (const [name, content] of Object.entries(files)) write(name, content);
}

/** Puts a fixture's entries into the browser's storage, with these addresses for its placeholders. */
export async function fillStorage({ overlay }, entries, addresses) {
  const filled = JSON.stringify(entries).replace(/\{\{(\w+)\}\}/g, (_, name) => addresses[name]);
  const page = await overlay('LISEZMOI.txt');
  await page.evaluate((entries) => Object.assign(localStorage, entries) && undefined, JSON.parse(filled));
  // A write takes a moment to reach other pages.
  const other = await overlay('LISEZMOI.txt');
  await other.waitForFunction(
    (keys) => keys.every((key) => key in localStorage),
    Object.keys(JSON.parse(filled)),
  );
  await Promise.all([page.close(), other.close()]);
}
