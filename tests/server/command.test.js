import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/cleanup.js';
import { DIST, ROOT } from '../support/hosts.js';
import { READY, run, startServer } from '../support/server.js';

const SERVER = join(DIST, 'server.mjs');
const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

function expectRefusal(process, cause) {
  expect(process.code).toBe(1);
  expect(process.stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(cause)]);
}

test('--help and --version', async () => {
  expect(await run('node', [SERVER, '--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect((await run('node', [SERVER, '--help'])).stdout).toMatch(
    /--port.*--host.*--texts.*--data.*--demo.*--token.*--no-token.*--allow-origin/s,
  );
});

test.each([
  [['--prot', '1'], /option inconnue.*--prot/],
  [['--port', 'abc'], /--port attend un nombre/],
  [['--port', '70000'], /--port attend un nombre/],
  [['--texts'], /--texts attend une valeur/],
  [['--data', '--demo'], /--data attend une valeur/],
  [['--demo=1'], /ne prend pas de valeur/],
  [['stray'], /argument inattendu/],
  [['--token', 'a', '--no-token'], /s’excluent/],
  [['--allow-origin', 'exemple.org'], /attend une origine/],
])('%j gets one clear line', async (args, cause) => {
  expectRefusal(await run('node', [SERVER, ...args]), cause);
});

test('a busy port or an unwritable folder gets one clear line', async () => {
  const { port } = await startServer();
  expectRefusal(await startServer({ port }), /port est déjà utilisé/);
  const file = join(tempFolder(), 'file');
  writeFileSync(file, '');
  expectRefusal(await startServer({ data: join(file, 'data') }), /dossier de données.*pas un dossier/);
  expectRefusal(await startServer({ texts: join(file, 'texts') }), /dossier des textes.*pas un dossier/);
});

test('by default, texts are in the working folder and data in the user’s', async () => {
  const [cwd, home] = [tempFolder(), tempFolder()];
  const env = { ...process.env, HOME: home, XDG_DATA_HOME: home, LOCALAPPDATA: home };
  const { stdout } = await run('node', [SERVER, '--port', '0'], { cwd, env, ready: READY });
  expect(stdout).toMatch(/http:\/\/127\.0\.0\.1:\d+\/dock\.html\n.*overlay1\.html\n.*overlay2\.html/);
  expect(stdout).toContain(home);
  expect(readdirSync(cwd)).toEqual(['texts']);
});

test('the demo speaks five languages on both pages, and leaves the user’s folders alone', async () => {
  const server = await startServer({ args: ['--demo'] });
  const history = async (suffix) => (await server.get(`/texts/historical-subtitles${suffix}.txt`)).text;
  for (const [lang, start] of Object.entries({
    fr: 'Bonsoir',
    en: 'Good',
    es: 'Buenas',
    de: 'Guten',
    it: 'Buonasera',
  })) {
    await expect.poll(() => history(`-${lang}`)).toContain(start);
    await expect.poll(() => history(lang === 'en' ? '-page2' : `-page2-${lang}`)).toContain(start);
  }
  expect([...readdirSync(server.texts), ...readdirSync(server.data)]).toEqual([]);
  await server.stop();
  expect(existsSync(/Textes de la démo +(.*)/.exec(server.stdout)[1])).toBe(false);
});

test.each(['npm pack', 'a git URL'])(
  'installed from %s, the surtitre command serves the pages',
  { tags: 'long' },
  async (from) => {
    const [source, target] = [tempFolder(), tempFolder()];
    for (const name of ['package.json', 'package-lock.json', '.gitignore', 'dist'])
      cpSync(join(ROOT, name), join(source, name), { recursive: true });
    writeFileSync(join(source, 'dist/config.js'), '// the developer’s own');
    const sh = (cwd, command, ...args) =>
      execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
    let spec = `git+${pathToFileURL(source)}`;
    if (from === 'npm pack') spec = join(source, sh(source, 'npm', 'pack', '--silent'));
    else {
      sh(source, 'git', 'init');
      sh(source, 'git', 'add', '.');
      sh(
        source,
        'git',
        '-c',
        'user.name=test',
        '-c',
        'user.email=test@example.invalid',
        'commit',
        '-m',
        'Release',
      );
    }
    sh(target, 'npm', 'install', '--global', '--prefix', target, spec);
    const args = ['--port', '0', '--data', tempFolder()];
    const { stdout } = await run(join(target, 'bin/surtitre'), args, { cwd: tempFolder(), ready: READY });
    const dock = await fetch(/http:\S+dock\.html/.exec(stdout)[0]);
    expect(await dock.text()).toBe(readFileSync(join(DIST, 'dock.html'), 'utf8'));
    expect(existsSync(join(target, 'lib/node_modules/surtitre/dist/config.js'))).toBe(false);
  },
);
