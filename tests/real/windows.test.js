// start-server.cmd and Windows' own Node, under Wine.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startBrowser } from '../support/browser.js';
import { later, tempFolder } from '../support/cleanup.js';
import { click, expectCheck, expectText } from '../support/dock.js';
import { DIST } from '../support/hosts.js';
import { expectLines, styleOf } from '../support/screen.js';
import { READY, run, send } from '../support/server.js';
import { HISTORY } from '../support/setups.js';

const { WINDOWS_NODE } = process.env;
const PORT = 4991;
const URL = `http://127.0.0.1:${PORT}`;
const SLOW = { timeout: 60_000 };
// Wine's `cmd` takes the bare name for its own `start`.
const START = ['cmd', '/c', '.\\start-server.cmd'];

describe.skipIf(!WINDOWS_NODE || !existsSync(WINDOWS_NODE))('on Windows, as Wine imitates it', () => {
  const env = { ...process.env, WINEDEBUG: '-all', LANG: 'C.UTF-8', LC_ALL: 'C.UTF-8' };
  let count = 0;

  function killAll() {
    spawnSync('wineserver', ['-k'], { env });
    spawnSync('wineserver', ['-w'], { env });
  }

  beforeAll(() => {
    env.WINEPREFIX = mkdtempSync(join(tmpdir(), 'surtitre-wine-'));
    const wine = (...args) => expect(spawnSync('wine', args, { env, stdio: 'ignore' }).status).toBe(0);
    wine('wineboot', '-i');
    wine('reg', 'add', 'HKCU\\Software\\Wine', '/v', 'Version', '/d', 'win10', '/f');
  });

  afterAll(() => {
    killAll();
    rmSync(env.WINEPREFIX, { recursive: true, force: true });
  });

  /** A technician's copy of `dist/`, with node.exe beside it. */
  function install() {
    const parent = `Régie vidéo (${++count}) [direct]`;
    const folder = join(env.WINEPREFIX, 'drive_c', parent, 'Surtitre');
    cpSync(DIST, folder, { recursive: true });
    copyFileSync(WINDOWS_NODE, join(folder, 'node.exe'));
    later(killAll);

    /** Its output goes to a file: Node fails on a Unix pipe. */
    function start(...args) {
      const path = join(tempFolder(), 'server.log');
      const file = openSync(path, 'a');
      const child = spawn('wine', [...START, ...args], { env, cwd: folder, stdio: ['ignore', file, file] });
      return { ended: once(child, 'exit'), log: () => readFileSync(path, 'utf8') };
    }

    async function serve(...args) {
      const server = start('--port', String(PORT), ...args);
      await expect.poll(server.log, SLOW).toMatch(READY);
      return server;
    }

    return { folder, windowsPath: `C:\\${parent}\\Surtitre`, start, serve };
  }

  test('it saves, follows a file, pushes, refuses a second server, and survives a kill', async () => {
    const { folder, windowsPath, start, serve } = install();
    expect((await serve()).log()).toContain(`${windowsPath}\\texts`);
    const browser = await startBrowser();
    const page = await browser.open(`${URL}/overlay1.html`, undefined, (page) =>
      page.route(/\/lines|settings1/, (route) => route.abort()),
    );
    writeFileSync(join(folder, 'texts', HISTORY), 'L’été à Noël\n');
    await expectLines(page, ['L’été à Noël']);
    const dock = await browser.open(`${URL}/dock.html`);
    await dock.check('[name=bold]');
    await expect.poll(() => styleOf(page, 'fontWeight')).toBe('700');
    await click(dock, 'Effacer');
    await expectLines(page, []);
    await expectCheck(dock, /Le texte arrive.*\[direct\]\\Surtitre\\texts\\historical-subtitles-en\.txt/);

    const second = start('--port', String(PORT + 1));
    await expect.poll(second.log, SLOW).toContain('un autre serveur Surtitre utilise déjà');

    killAll();
    await expect(send(PORT, 'GET', '/status')).rejects.toThrow();
    await serve();
    expect((await send(PORT, 'POST', '/text', 'Après la panne')).status).toBe(200);
    await expectLines(page, ['Après la panne']);
    expect((await send(PORT, 'GET', '/get-vmixsubtitle-settings1')).json.bold).toBe(true);
  });

  test('--demo plays', async () => {
    await install().serve('--demo', '--data', 'demo');
    const page = await (await startBrowser()).open(`${URL}/overlay1.html`);
    await expectText(page.locator('body'), /Good evening everyone, and welcome\. Tonight/);
  });

  test('the window stays open after a crash, whose code is negative, and closes after a clean end', async () => {
    const { folder, start } = install();
    const clean = start('--version');
    expect(await clean.ended).toEqual([0, null]);
    expect(clean.log()).toMatch(/^[\d.]+\s*$/);
    writeFileSync(join(folder, 'server.mjs'), 'process.exit(-1073741819);');
    await expect.poll(start().log, SLOW).toMatch(/code -1073741819.*Press any key/s);
  });

  test('a console that takes no output holds nothing up, and gets its lines afterwards', async () => {
    const { folder } = install();
    const script = join(import.meta.dirname, 'console.py');
    const args = [script, 'wine', ...START, '--port', String(PORT), '--data', 'console'];
    const terminal = await run('/usr/bin/python3', args, { env, cwd: folder, ready: /Dossier.des.données/ });
    terminal.child.kill('SIGUSR1');
    await expect.poll(() => terminal.stdout).toContain('[selected]');

    // A config.js that breaks and mends is logged each time. Wine's console holds a few lines of its own.
    for (let turn = 0; turn < 200; turn++) {
      writeFileSync(join(folder, 'config.js'), turn % 2 ? 'window.SURTITRE = {};' : '{');
      expect((await fetch(`${URL}/config.js`, { signal: AbortSignal.timeout(20_000) })).status).toBe(200);
    }
    expect(terminal.stdout).not.toContain('ignoré');
    terminal.child.kill('SIGUSR2');
    await expect.poll(() => terminal.stdout).toContain('ignoré');
  });
});
