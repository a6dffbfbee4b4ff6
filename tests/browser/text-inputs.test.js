// Real files and real writers give the same picture in the three set-ups.
import { mkdirSync, renameSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectText, unfold } from '../support/dock.js';
import { expectLines, recordScreen, sleep } from '../support/screen.js';
import { CURRENT, HISTORY, inObs, onServer, SETUPS } from '../support/setups.js';
import { TEXT_INPUTS } from '../support/text-inputs.js';

describe.each(SETUPS)('%s', (_, start) => {
  test('every kind of file shows its lines', { timeout: 180_000 }, async () => {
    const { overlay, write } = await start();
    const page = await overlay();
    for (const [, content, lines] of TEXT_INPUTS) {
      write(CURRENT, content);
      await expectLines(page, lines);
    }
    expect(page.errors).toEqual([]);
  });

  test('a line shows once as it joins the history, and a removed or emptied file goes blank', async () => {
    const { overlay, write, append, remove } = await start();
    write(HISTORY, 'Merci.\nMerci.\n');
    write(CURRENT, 'Suite');
    const page = await overlay();
    await expectLines(page, ['Merci.', 'Merci.', 'Suite']);
    const states = await recordScreen(page);
    append(HISTORY, 'Suite\n');
    await sleep(1200);
    write(CURRENT, '');
    await sleep(1500);
    write(CURRENT, 'Fin');
    await expectLines(page, ['Merci.', 'Merci.', 'Suite', 'Fin']);
    expect(await states()).toHaveLength(2);
    remove(HISTORY);
    await expectLines(page, ['Fin']);
    write(CURRENT, '');
    await expectLines(page, []);
  });

  test('a web page in place of a file counts as empty, and the log says why', async () => {
    const { overlay, write } = await start();
    write(HISTORY, 'Avant\n');
    write(CURRENT, 'Pendant');
    const page = await overlay();
    await expectLines(page, ['Avant', 'Pendant']);
    write(CURRENT, '<!DOCTYPE html>\n<html><body>Page introuvable</body></html>');
    await expectLines(page, ['Avant']);
    expect(page.errors).toEqual([expect.stringMatching(/Erreur chargement sous-titres.*page web/)]);
  });
});

describe.each([
  ['OBS alone', inObs, ({ folder }) => join(folder, 'texts')],
  ['server', onServer, ({ server }) => server.texts],
])('writers on a disk: %s', (_, start, folderOf) => {
  test('truncating, renaming and recreating are followed with no blank frame', async () => {
    const setup = await start();
    const path = join(folderOf(setup), CURRENT);
    writeFileSync(path, 'Texte 0');
    const page = await setup.overlay();
    await expectLines(page, ['Texte 0']);
    const states = await recordScreen(page);
    const writers = [
      (text) => {
        writeFileSync(`${path}.tmp`, text);
        renameSync(`${path}.tmp`, path);
      },
      ...[truncateSync, rmSync].map((empty) => async (text) => {
        empty(path);
        await sleep(40);
        writeFileSync(path, text);
      }),
      // The same length, and the same time to the second.
      (text) => {
        writeFileSync(path, text);
        utimesSync(path, 1000, 1000);
      },
    ];
    for (let turn = 1; turn <= 9; turn++) {
      await writers[Math.floor(turn / 2) % 4](`Texte ${turn}`);
      await expectLines(page, [`Texte ${turn}`]);
    }
    expect(await states()).not.toContain('');
  });

  test('a folder that comes later is followed, and a file past 64 MiB is named and not read', async () => {
    const setup = await start();
    const folder = folderOf(setup);
    rmSync(folder, { recursive: true });
    const page = await setup.overlay();
    await page.waitForSelector('[data-subtitles]', { state: 'attached' });
    mkdirSync(folder);
    setup.write(CURRENT, 'Enfin');
    await expectLines(page, ['Enfin']);

    writeFileSync(join(folder, 'large'), Buffer.alloc(64 * 2 ** 20 + 1, 'Trop\n'));
    renameSync(join(folder, 'large'), join(folder, HISTORY));
    await expect.poll(() => page.errors.join()).toMatch(/dépasse 64 Mio/);
    await expectLines(page, ['Enfin']);
    const dock = await setup.dock();
    await unfold(dock, 'Connexion');
    await expectText(dock.locator('#connexion'), /dépasse 64 Mio/);
  });
});
