import { describe, expect, test } from 'vitest';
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
  macron: 'Emmanuel Macron',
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
  ['elisee, new, york', 'elisee, new, york'],
  ['Emmanuel Macron et macron', 'Emmanuel Macron et Emmanuel Macron'],
  ['emmanuel macron', 'Emmanuel Macron'],
  ['par Emmanuel|Macron', 'par Emmanuel|Macron'],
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

describe('masks', () => {
  const masked = ['bloody hell', 'enculé', 'trou-du-cul', 'con', 'zut!', 'zut alors', '#tag', '混蛋'];
  const { correct, findMaskAcross, stopsInsideMask } = createCorrector({ masked });

  test.each([
    ['bloody, hell', '******* ****'],
    ['Oh bloody…|— hell!', 'Oh *******|* ****!'],
    ['bloody-hell, trou du cul', '***********, **** ** ***'],
    ['ENCULE, encule\u0301, ènculé', '******, ******, ******'],
    ['en\u00adcu\u200blé, 混\u200b蛋', '******, **'],
    ['zut! zut! alors', '**** **** *****'],
    ['un #tag, un tag', 'un ****, un tag'],
    ['bloody, bloody old hell, con\u00adcert', 'bloody, bloody old hell, con\u00adcert'],
  ])('%s', (line, expected) => {
    expect(correct(line.split('|')).join('|')).toBe(expected);
  });

  test.each([
    ['Thai', 'ควาย', 'มันคือควายนะ', 'มันคือ****นะ'],
    ['Lao', 'ຄວາຍ', 'ມັນແມ່ນຄວາຍເດີ', 'ມັນແມ່ນ****ເດີ'],
    ['Khmer', 'គោ', 'វាជាគោមួយ', 'វាជា*មួយ'],
    ['Burmese', 'ခွေး', 'သူကခွေးပါ', 'သူက*ပါ'],
    ['Chinese, in Latin letters', 'shit', '真是shit啊，shitake', '真是****啊，shitake'],
    ['Japanese, in figures', '4711', '番号は4711です、47112です', '番号は****です、47112です'],
    ['Japanese, before Latin letters', 'ユーザー', 'ユーザーIDです', '****IDです'],
    ['Japanese, after half-width signs', 'shit', 'ﾊﾞshit ｺｰshit', 'ﾊﾞ**** ｺｰ****'],
    ['Japanese, after a variant sign', 'shit', '葛\u{e0100}shit', '葛\u{e0100}****'],
    ['Korean, before a particle', 'PIN', '내PIN은', '내***은'],
    ['Bopomofo', 'shit', 'ㄅshitㄅ', 'ㄅ****ㄅ'],
    ['English, after an emoji', 'shit', '❤\ufe0fshit', '❤\ufe0f****'],
    ['full width', 'shit 69', '这是Ｓｈｉｔ ６９号', '这是**** **号'],
    ['half width', 'バカ', 'ﾊﾞｶ ﾊｶ', '*** ﾊｶ'],
    ['a variant sign', '葛飾', '葛\u{e0100}飾', '**'],
    ['a Thai vowel in two signs', 'ทำ', 'ท\u0e4d\u0e32', '**'],
    ['a recogniser’s spaces', '傻瓜', '你 傻 瓜 啊', '你 * * 啊'],
    ['Burmese, but not half a syllable', 'ကောင်', 'ကောင်း', 'ကောင်း'],
    ['Korean, but not part of a word', '개', '개발', '개발'],
  ])('a mask follows the script and its spellings: %s', (_, word, line, expected) => {
    expect(createCorrector({ masked: [word] }).correct([line])).toEqual([expected]);
  });

  test('their start is found in the same spellings', () => {
    expect(findMaskAcross('Oh bloody,', ' hell')).toBe(3);
    expect(findMaskAcross('Oh ENC', '\u00adULE')).toBe(3);
    expect(findMaskAcross('Oh bloody,', ' yes')).toBe(-1);
    for (const text of ['Oh bloody, hel', 'Oh ÉNC', 'Oh en\u00adcul'])
      expect(stopsInsideMask(text), text).toBe(true);
    for (const text of ['Oh bloody, hell', 'Oh ENCULE', 'Oh, hel'])
      expect(stopsInsideMask(text), text).toBe(false);
  });
});
