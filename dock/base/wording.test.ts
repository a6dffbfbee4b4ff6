import { expect, test } from 'vitest';
import { parseLanguage } from './wording';

test.each(
  Object.entries({
    roumain: 'ro',
    yiddish: 'yi',
    Hébreu: 'he',
    indonesien: 'id',
    javanais: 'jv',
    lao: 'lo',
    PT: 'pt',
    'pt-BR': 'pt-BR',
    '../x': null,
  }),
)('the language « %s » is %s', (typed, code) => expect(parseLanguage(typed)).toBe(code));
