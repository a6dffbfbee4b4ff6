import { expect, test } from 'vitest';
import { isRightToLeft } from './direction';

test.each([
  ['Zoom היא תוכנה לשיחות וידאו.', 'en', true],
  ['Zoom היא תוכנה לשיחות וידאו.', undefined, true],
  ['שלום means peace in Hebrew.', 'en', false],
  ['Microsoft Teams', 'he', true],
  ['2026', 'ar_EG', true],
  ['Salam', 'az-Arab', true],
  ['Silav', 'ku-Latn', false],
  ['٢٠٢٦', 'fr', false],
  ['Bonjour', 'abc-1234567-x', false],
])('%s in %s', (text, lang, expected) => {
  expect(isRightToLeft(text, lang)).toBe(expected);
});
