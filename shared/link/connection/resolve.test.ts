import { expect, test } from 'vitest';
import { locateFile, locateFolder, locateObs } from './address';
import { pickKeys } from './keys';
import { resolveConnection } from './resolve';

const IN_OBS = 'http://absolute/C:/R%C3%A9gie/overlay1.html';
const ON_WEB = 'https://site.test/app/dock.html?x=1#/';

test.each([
  ['./texts/', IN_OBS, 'http://absolute/C:/R%C3%A9gie/texts/'],
  ['..\\mes textes', IN_OBS, 'http://absolute/C:/mes%20textes/'],
  ['\u202a"D:\\Direct #1\\100%\\"', IN_OBS, 'http://absolute/D:/Direct%20%231/100%25/'],
  ['D:', IN_OBS, 'http://absolute/D:/'],
  ['file:///D:/a%20b/50%/c#d', IN_OBS, 'http://absolute/D:/a%20b/50%25/c%23d/'],
  ['\\\\nas\\direct', IN_OBS, 'http://absolute///nas/direct/'],
  ['file://nas/direct', IN_OBS, 'http://absolute///nas/direct/'],
  ['/home/été', IN_OBS, 'http://absolute//home/%C3%A9t%C3%A9/'],
  ['http://absolute/D:/a b', IN_OBS, 'http://absolute/D:/a%20b/'],
  ['/theme', ON_WEB, 'https://site.test/theme/'],
  ['./', ON_WEB, 'https://site.test/app/'],
  ['localhost:4580', ON_WEB, 'http://localhost:4580/'],
  ['http://', ON_WEB, null],
])('the folder %j', (pasted, page, url) => {
  expect(locateFolder(pasted, page)).toBe(url);
});

test('a file is a name in the folder, a whole address, or not read', () => {
  const locate = (name) => locateFile(name, 'https://site.test/t/', ON_WEB);
  expect(['a?b#c.txt', 'https://b.test/x.php?l=fr', ''].map(locate)).toEqual([
    'https://site.test/t/a%3Fb%23c.txt',
    'https://b.test/x.php?l=fr',
    null,
  ]);
});

test('OBS’s address needs neither scheme nor port', () => {
  for (const pasted of ['127.0.0.1', '127.0.0.1:4455', 'http://127.0.0.1:4455/'])
    expect(locateObs(pasted)).toBe('ws://127.0.0.1:4455/');
});

test('the query beats config.js, which beats the panel, key by key', () => {
  const saved = { keys: { api: 'http://p.test', texts: 'http://p.test', current1: 'p', history1: 'p' } };
  const connection = resolveConnection(
    'http://a.test/?current1=',
    { current1: 'c', texts: 'http://c.test' },
    saved,
  );
  expect(connection).toMatchObject({
    api: 'http://p.test/',
    texts: 'http://c.test/',
    names: { fixed: { current1: '' }, saved: { history1: 'p' } },
  });
  expect(resolveConnection('http://a.test/', {}, { keys: {} })).toMatchObject({
    api: null,
    texts: 'http://a.test/texts/',
  });
});

test('`server` fills api and texts at its own level, where an explicit key beats it', () => {
  const config = { server: 'http://s.test', texts: 'http://t.test' };
  const saved = { keys: { api: 'http://p.test' } };
  expect(resolveConnection('http://a.test/', config, saved)).toMatchObject({
    api: 'http://s.test/',
    texts: 'http://t.test/',
  });
  expect(resolveConnection('http://a.test/?server=http://q.test', config, saved).texts).toBe(
    'http://q.test/texts/',
  );
});

test('secrets never come from config.js, and stay with their address', () => {
  expect(pickKeys({ token: 'x', obsPassword: 'y', api: 3, obs: 'z' })).toEqual({ obs: 'z' });
  const saved = {
    keys: { server: 'http://s.test' },
    token: { address: 'http://s.test/', value: 't' },
    obsPassword: { address: 'ws://127.0.0.1:4455/', value: 'p' },
  };
  expect(resolveConnection('http://a.test/', {}, saved)).toMatchObject({ token: 't', obsPassword: 'p' });
  expect(resolveConnection('http://a.test/?server=http://x.test&obs=x.test', {}, saved)).toMatchObject({
    token: undefined,
    obsPassword: undefined,
  });
});
