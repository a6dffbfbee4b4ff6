import { expect, test } from 'vitest';
import { findWholeWords, isInMidWord, listPosts } from './typed-line';

test('only words that a space follows air, and not while one of them is being retyped', () => {
  expect(['Bon', 'Bon ', ' Bonsoir à to'].map(findWholeWords)).toEqual(['', 'Bon', 'Bonsoir à']);
  expect([3, 8, 12].map((caret) => isInMidWord('Bonsoir à to', caret))).toEqual([true, false, false]);
});

test('a line keeps its id to its end, and follows the page to another language', () => {
  let draft = null;
  const sent = [];
  for (const [lang, text, final] of [
    ['en', 'Bon'],
    ['en', 'Bon'],
    ['fr', 'Bon soir'],
    ['fr', 'Bon soir', true],
    ['fr', '', true],
  ]) {
    const { posts, next } = listPosts(draft, { page: 1, lang, text, final });
    sent.push(...posts);
    draft = next;
  }
  const ids = [...new Set(sent.map(({ surtitreId }) => surtitreId))];
  expect(sent.map(({ surtitreId, lang, text }) => [ids.indexOf(surtitreId), lang, text])).toEqual([
    [0, 'en', 'Bon'],
    [0, 'en', ''],
    [1, 'fr', 'Bon soir'],
    [1, 'fr', 'Bon soir'],
  ]);
});
