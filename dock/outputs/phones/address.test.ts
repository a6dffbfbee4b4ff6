import { expect, test } from 'vitest';
import { resolveConnection } from '../../../shared/link/connection/resolve';
import { findReaderAddresses } from './address';

const LAN = ['http://192.168.1.20:4580/'];
const OWN = 'http://192.168.1.20:4581/';
const SITE = { api: 'https://api.example.org', texts: 'https://www.example.org/t/' };
const LOCAL = 'http://absolute/C:/Surtitre/dock.html';
const SERVED = { server: 'http://127.0.0.1:4580/' };

test.each([
  [
    'http://127.0.0.1:4580/dock.html?token=secret',
    SERVED,
    { addresses: LAN },
    [`${LAN[0]}reader.html?page=2`],
  ],
  [LOCAL, SERVED, { addresses: LAN }, [`${LAN[0]}reader.html?page=2`]],
  [`${LAN[0]}dock.html?token=secret`, { server: LAN[0] }, undefined, [`${LAN[0]}reader.html?page=2`]],
  ['http://127.0.0.1:4580/dock.html', SERVED, { addresses: [] }, 'closed'],
  [LOCAL, SERVED, { addresses: LAN, ownAddresses: [OWN] }, [`${OWN}reader.html?page=2`]],
  [LOCAL, SERVED, { addresses: [], ownAddresses: [] }, 'noNetwork'],
  [`${LOCAL}?current2=fr.txt`, SERVED, { addresses: [], ownAddresses: [OWN] }, 'otherTexts'],
  [LOCAL, SERVED, undefined, 'unknown'],
  [LOCAL, {}, undefined, 'noServer'],
  [LOCAL, { api: SITE.api }, undefined, 'localTexts'],
  [LOCAL, { texts: SITE.texts }, undefined, 'browserStorage'],
  [LOCAL, SITE, undefined, 'localFile'],
  ['https://a:b@example.org/s/dock.html#/x', SITE, undefined, ['https://example.org/s/reader.html?page=2']],
  [
    'https://example.org/dock.html?api=https://api.example.org&current2=fr.txt',
    {},
    undefined,
    ['https://example.org/reader.html?page=2&current2=fr.txt&api=https%3A%2F%2Fapi.example.org%2F'],
  ],
])('%s with %j', (url, config, network, expected) => {
  expect(findReaderAddresses(resolveConnection(url, config, { keys: {} }), 2, url, network)).toEqual(
    expected,
  );
});
