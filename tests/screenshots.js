// Remakes docs/images/ from the built dist/, on the imitation of OBS.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { closeChromium, FULL_HD } from './support/browser.js';
import { cleanUp, tempFolder } from './support/cleanup.js';
import { click, openTab, unfold } from './support/dock.js';
import { findChromium } from './support/find-chromium.js';
import { copyDist, ROOT } from './support/hosts.js';
import { loadScript } from './support/script.js';
import { inObs } from './support/setups.js';

const IMAGES = join(ROOT, 'docs/images');
/** A drawn seascape, in place of video. */
const PICTURE = `radial-gradient(circle at 70% 44%, #fff3c4 6%, #ffd27a00 24%),
  repeating-linear-gradient(178deg, #fff3 0 5px, #fff0 5px 26px) 0 100% / 100% 42% no-repeat,
  linear-gradient(#27356b, #c8648a 38%, #ffb36b 58%, #2d6f96 58%, #123a5c)`;

process.env.CHROME_PATH = findChromium();
mkdirSync(IMAGES, { recursive: true });

const drive = tempFolder();
const { browser, write, append, store } = await inObs({ folder: copyDist(drive) });
browser.disk.driveC = drive;
const base = 'http://absolute/C:/Régie vidéo/Surtitre été/';
write(
  'historical-subtitles-fr.txt',
  'Bonsoir à toutes et à tous.\nMerci d’être venus si nombreux.\nCe soir, nous partons à la découverte des grands fonds.\n',
);
write(
  'historical-subtitles-en.txt',
  'Good evening, everyone.\nThank you for coming.\nTonight we set out to explore the deep sea.\n',
);
const look = {
  currentLang: 'fr',
  lineClamp: 1,
  fontSize: '3.1vw',
  maxWidth: '90%',
  strokeWidth: 4,
  backgroundColor: 'transparent',
};
await store({ ...look, extras: { secondLang: 'en' } });

const overlay = await browser.open(`${base}overlay1.html`, FULL_HD);
const dock = await browser.open(`${base}dock.html?tab=direct`, { width: 300, height: 620 });
await overlay.addStyleTag({ content: `html { height: 100%; background: ${PICTURE} }` });
await sleep(1500);

const embed = async (page) =>
  `<img height="620" src="data:image/png;base64,${(await page.screenshot()).toString('base64')}">`;
const montage = await browser.open('about:blank', { width: 1402, height: 620 });
await montage.setContent(`<body style="margin:0;display:flex">${await embed(overlay)}${await embed(dock)}`);
await montage.screenshot({ path: join(IMAGES, 'on-air.png') });

await store({ ...look, lineClamp: 2, show: { delay: 20 } });
for (const line of [
  'Sous-titres faits par personne.',
  'À mille mètres, il fait nuit noire.',
  'Et pourtant la vie y abonde.',
]) {
  append('historical-subtitles-fr.txt', `${line}\n`);
  await sleep(1100);
}
await dock.setViewportSize({ width: 300, height: 640 });
await dock
  .getByRole('listitem')
  .filter({ hasText: 'personne' })
  .getByRole('button', { name: 'Retirer' })
  .click();
await dock.mouse.move(0, 0);
await sleep(300);
await dock.screenshot({ path: join(IMAGES, 'lines.png') });
await dock.setViewportSize({ width: 1280, height: 800 });
await openTab(dock, 'Style');
await dock.mouse.move(0, 0);
await sleep(300);
await dock.screenshot({ path: join(IMAGES, 'dock-wide.png') });

await dock.setViewportSize({ width: 300, height: 560 });
await store({ ...look, currentLang: 'de' });
await openTab(dock, 'Connexion');
append('historical-subtitles-fr.txt', 'Regardez bien.\n');
await sleep(4000);
await dock.screenshot({ path: join(IMAGES, 'connection.png') });

await store(look);
await loadScript(
  dock,
  `N°\tRôle\tFrançais
1\tRodrigue\tÀ moi, comte, deux mots.
2\tLe Comte\tParle.
3\tRodrigue\tÔte-moi d’un doute.
4\tRodrigue\tConnais-tu bien don Diègue ?
5\tLe Comte\tOui.
6\tRodrigue\tParlons bas ; écoute.`,
);
await click(dock, 'Suivant');
await browser.open(`${base}overlay1.html?lang=en`);
await dock.mouse.move(0, 0);
await sleep(8000);
await dock.screenshot({ path: join(IMAGES, 'script.png') });
await unfold(dock, 'Ajouter une image');
await dock.mouse.move(0, 0);
await sleep(300);
await dock.screenshot({ path: join(IMAGES, 'outputs.png') });
await cleanUp();
await closeChromium();
