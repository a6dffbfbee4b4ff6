// Vitest's global set-up: finds a Chromium for the browser tests, or installs one.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];

export const onPath = (name) =>
  [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, name))
    .find(existsSync);

/** It has no window of its own to draw, and runs the tests a quarter faster. */
const SHELL = 'chromium-headless-shell';

function lookAround(names) {
  const windows = [process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA]
    .filter(Boolean)
    .flatMap((root) => [
      join(root, 'Google/Chrome/Application/chrome.exe'),
      join(root, 'Microsoft/Edge/Application/msedge.exe'),
    ]);
  const mac = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
    (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
  );
  const places = [
    process.env.CHROME_PATH,
    ...names.map(onPath),
    ...windows,
    ...mac,
    chromium.executablePath(),
  ];
  return places.find((path) => path && existsSync(path));
}

/** Debian installs the first of `names`. */
export function findChromium(names = NAMES) {
  if (!lookAround(names)) {
    const debian = process.getuid?.() === 0 && onPath('apt-get');
    const command = debian
      ? `apt-get update && apt-get install -y --no-install-recommends ${names[0]} fonts-liberation fonts-dejavu-core`
      : 'npx playwright-core install chromium';
    execSync(command, { stdio: 'inherit' });
  }
  const path = lookAround(names);
  if (!path) throw new Error('No Chromium found: install one, or set CHROME_PATH.');
  return path;
}

export function setup() {
  process.env.CHROME_PATH = findChromium([SHELL, ...NAMES]);
}
