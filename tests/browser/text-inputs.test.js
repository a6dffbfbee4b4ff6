// Real files, read from the disk by the browser's own decoders.
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectText, openTab } from '../support/dock.js';
import { expectLines, untilDrawn } from '../support/screen.js';
import { CURRENT, HISTORY, inObs } from '../support/setups.js';
import { TEXT_INPUTS } from '../support/text-inputs.js';

test('every kind of file shows its lines', async () => {
  const { overlay, write } = await inObs();
  const page = await overlay();
  for (const [, content, lines] of TEXT_INPUTS) {
    write(CURRENT, content);
    await expectLines(page, lines);
  }
  expect(page.errors).toEqual([]);
});

test('a folder that comes later is followed, and a file past 64 MiB is named and not read', {
  tags: 'long',
}, async () => {
  const setup = await inObs();
  const folder = join(setup.folder, 'texts');
  rmSync(folder, { recursive: true });
  const page = await setup.overlay();
  await untilDrawn(page);
  mkdirSync(folder);
  setup.write(CURRENT, 'Enfin');
  await expectLines(page, ['Enfin']);

  writeFileSync(join(folder, 'large'), Buffer.alloc(64 * 2 ** 20 + 1, 'Trop\n'));
  renameSync(join(folder, 'large'), join(folder, HISTORY));
  await expect.poll(() => page.errors.join()).toMatch(/dépasse 64 Mio/);
  await expectLines(page, ['Enfin']);
  const dock = await setup.dock();
  await openTab(dock, 'Connexion');
  await expectText(dock.locator('#connexion'), /dépasse 64 Mio/);
});
