import { expect, test } from 'vitest';
import { checkFolder, extractToken } from './address-checks';

const check = (text) => checkFolder(text, 'http://absolute/C:/S/dock.html')?.replace(/\s/g, ' ');

test.each([
  ['"C:\\Direct\\live.txt"', /fichier.*\(C:\\Direct\).*« live\.txt »/],
  ['www.exemple.org/st/live.srt', /\(https:\/\/www\.exemple\.org\/st\)/],
  ['www.exemple.org/sous-titres', /https:\/\/www\.exemple\.org\/sous-titres$/],
  ['www.exemple.org', /https:\/\/www\.exemple\.org\/$/],
  ['exemple.org/st/', /https:\/\/exemple\.org\/st\/$/],
  ['C:Direct', /barres obliques/],
])('%s is refused with its cure', (text, cure) => {
  expect(check(text)).toMatch(cure);
});

test.each([
  'C:\\Direct',
  './texts/',
  'textes',
  'localhost:4580/texts',
  'https://www.exemple.org/st',
  '192.168.1.2/st',
])('%s is a folder', (text) => {
  expect(check(text)).toBeUndefined();
});

test.each([
  ['abc123', 'abc123'],
  [' "abc123" ', 'abc123'],
  ['http://192.168.1.20:4580/dock.html?token=abc%2B1#/substitlesetting2', 'abc+1'],
  ['Dock : http://192.168.1.20:4580/dock.html?tab=direct&token=abc', 'abc'],
  ['http://192.168.1.20:4580/dock.html', null],
  ['deux mots', null],
])('the token in %j is %j', (pasted, token) => expect(extractToken(pasted)).toBe(token));
