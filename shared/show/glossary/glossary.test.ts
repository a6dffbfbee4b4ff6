import { expect, test } from 'vitest';
import { createCorrector } from './glossary';

const glossary = Object.entries({
  élisée: 'Élysée',
  chat: 'chien',
  chien: 'loup',
  'new york': 'New York',
  'new york times': 'NYT',
  "aujourd'hui": 'ce jour',
  'c++': '$& $1',
  'a.b': 'x',
  '(.*)': 'y',
  euh: '',
  ou: 'OU',
  straße: 'Weg',
  东京: 'Tokyo',
  ' ': 'never',
}).map(([from, to]) => ({ from, to }));

const { correct } = createCorrector({ glossary, masked: ['zut', 'sale bête', 'loup'] });

test.each([
  ["l'ÉLISÉE et d’élisée", "l'Élysée et d’Élysée"],
  ['Chat, achat, chats, chaté, chat2', 'chien, achat, chats, chaté, chat2'],
  ['new  york, le New\u00a0York Times', 'New York, le NYT'],
  ['Aujourd’hui', 'ce jour'],
  ['C++ a.b aXb (.*) (z)', '$& $1 x aXb y (z)'],
  ['où ou', 'où OU'],
  ['STRASSE', 'Weg'],
  ['我在东京住', '我在Tokyo住'],
  ['Euh, je euh pense, euh, oui euh.', 'je pense, oui.'],
  ['Euh.', ''],
  ['Zut ! zutique, sale bête, chien', '*** ! zutique, **** ****, ****'],
  ['zut', '***'],
  ['une sale|bête de plus', 'une ****|**** de plus'],
  ['à new|york, puis', 'à New York,|puis'],
  ['à new|york', 'à New York|'],
  ['我在东|京住', '我在Tokyo|住'],
  ['un euh|deux|Euh.|trois', 'un|deux||trois'],
  ['constructor __proto__ ?!', 'constructor __proto__ ?!'],
])('%s', (line, expected) => {
  expect(correct(line.split('|')).join('|')).toBe(expected);
});
