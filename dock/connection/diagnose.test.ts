import { expect, test } from 'vitest';
import { locateFolder } from '../../shared/link/connection/address';
import { explainBadPath, explainBlockedUrl } from './diagnose';

const IN_OBS = 'http://absolute/C:/Surtitre/dock.html';

test.each([
  [
    'http://texts.test/',
    'https://pages.test/',
    expect.stringMatching(/adresse http: est bloquée sur une page https:/),
  ],
  ['http://127.0.0.1:4580/', 'https://pages.test/', null],
  ['http://absolute/C:/texts/', 'http://pages.test/', expect.stringMatching(/ne se lit que dans OBS/)],
  ['http://absolute/C:/texts/', IN_OBS, null],
])('%s, from a page at %s', (url, pageUrl, reason) => {
  expect(explainBlockedUrl(url, pageUrl)).toEqual(reason);
});

test.each([
  ['\\\\192.168.1.20\\partage', expect.stringMatching(/OBS 32\.1.*adresse IP.*nom du PC/)],
  ['C:\\Mes\u00a0textes', expect.stringMatching(/espace insécable/)],
  ['\\\\REGIE\\partage', null],
])('why OBS may find nothing in %s', (folder, cause) => {
  expect(explainBadPath(locateFolder(folder, IN_OBS))).toEqual(cause);
});
