import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitLetters, splitPieces } from './pieces';

test.each([
  ['Il dit : « Vraiment ? » à 50 % !', ['Il ', 'dit : ', '« Vraiment ? » ', 'à ', '50 % !']],
  ['10\u00a0km Top-Shelf est-ce', ['10\u00a0km ', 'Top-', 'Shelf ', 'est-ce']],
  ['他说：「你好」。Zoom很好', ['他', '说：', '「你', '好」。', 'Zoom', '很', '好']],
  ['สวัสดีครับ ok', ['สวัสดี', 'ครับ ', 'ok']],
])('%s', (text, pieces) => {
  expect(splitPieces(text)).toEqual(pieces);
});

test('a letter keeps its marks, and an emoji its parts', () => {
  expect(splitLetters('e\u0301👩‍🚀! ')).toEqual(['e\u0301', '👩‍🚀! ']);
});

test('nothing is lost', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      expect(splitPieces(text).flatMap(splitLetters).join('')).toBe(text);
    }),
    { seed: 1 },
  );
});
