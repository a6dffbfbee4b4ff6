import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { tempFolder } from '../support/cleanup.js';
import { expectText, openTab } from '../support/dock.js';
import { ROOT } from '../support/hosts.js';
import { expectLines, recordScreen } from '../support/screen.js';
import { run } from '../support/server.js';
import { CURRENT, hosted } from '../support/setups.js';

/** The very lines that the docs give. */
const DOCUMENTED = /```nginx\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/setup.md'), 'utf8'))[1];

test('the hosted set-up follows files behind nginx, with a writer that truncates and rewrites', async () => {
  const root = tempFolder();
  const texts = tempFolder();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${root};`,
  );
  writeFileSync(
    join(root, 'nginx.conf'),
    `daemon off; master_process off; user root; pid ${root}/pid; events {}
    http { access_log off; ${temporary.join(' ')}
      server { listen 127.0.0.1:8080; ${DOCUMENTED.replace('{', `{ alias ${texts}/;`)} location /bare/ { alias ${texts}/; } } }`,
  );
  void run('nginx', ['-e', 'stderr', '-c', join(root, 'nginx.conf')]);
  await vi.waitFor(() => fetch('http://127.0.0.1:8080/'), { timeout: 20_000 });

  const path = join(texts, CURRENT);
  writeFileSync(path, 'Ligne 0');
  const { overlay } = await hosted({ clock: false });
  const page = await overlay('overlay1.html?texts=http://127.0.0.1:8080/sous-titres/');
  await expectLines(page, ['Ligne 0']);
  const states = await recordScreen(page);
  for (let line = 1; line <= 5; line++) {
    // The file is filled again just after a poll has found it empty.
    const emptyRead = page.waitForResponse((response) => response.headers()['content-length'] === '0');
    writeFileSync(path, '');
    await emptyRead;
    writeFileSync(path, `Ligne ${line}`);
    await expectLines(page, [`Ligne ${line}`]);
  }
  expect(await states()).not.toContain('');
  // The history's 404 carried the CORS header too.
  expect(page.errors).toEqual([]);

  const dock = await overlay('dock.html?texts=http://127.0.0.1:8080/bare/');
  await openTab(dock, 'Connexion');
  await expectText(dock.locator('#connexion'), /refuse la lecture \(CORS\)/);
});
