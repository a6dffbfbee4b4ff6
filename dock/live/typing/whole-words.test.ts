import { expect, test } from 'vitest';
import { findWholeWords, isInMidWord } from './whole-words';

test('only words that a space follows air, and not while one of them is being retyped', () => {
  expect(['Bon', 'Bon ', ' Bonsoir à to'].map(findWholeWords)).toEqual(['', 'Bon', 'Bonsoir à']);
  expect([3, 8, 12].map((caret) => isInMidWord('Bonsoir à to', caret))).toEqual([true, false, false]);
});
