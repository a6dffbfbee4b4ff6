import { expect, test } from 'vitest';
import { extendLine, readFragments } from './fragments';

const TIME = '2012-12-24T00:00:06.873';

/** The last line is the one in progress. */
test.each([
  ['bare words', ['Bonsoir', 'à', 'tous', '.', 'Nous'], ['Bonsoir à tous.', 'Nous']],
  ['words with their spaces', ['Bonsoir ', ' à tous', ', l’', 'ami'], ['Bonsoir à tous, l’ami']],
  ['breaks', ['Un\nDeux', '\n', '\n', 'Trois'], ['Un', 'Deux', 'Trois']],
  ['two sentences in a post', ['Oui. Non ! Peut'], ['Oui.', 'Non !', 'Peut']],
  ['an abbreviation', ['Voici M.', 'Dupont.'], ['Voici M. Dupont.', '']],
  ['a quotation', ['Il dit « oui !', '»'], ['Il dit « oui ! »', '']],
  ['backspaces', ['bonsoit', '\b', 'à'], ['bonsoi à']],
  ['a correction', ['bonsoit', '\br'], ['bonsoir']],
  ['a script with no spaces', ['今晚', '好。', '欢迎'], ['今晚好。', '欢迎']],
  ['Lao', ['ສະບາຍດີ', 'ທຸກຄົນ'], ['ສະບາຍດີທຸກຄົນ']],
  [
    'YouTube',
    [`${TIME} region:reg1#cue1\nI'M\n${TIME}\nHERE<br>AND\n`, '', `${TIME}\nNOW\n`],
    ["I'M HERE", 'AND NOW'],
  ],
])('%s', (_, bodies, expected) => {
  const lines = [];
  let draft = '';
  for (const body of bodies) {
    const next = extendLine(draft, readFragments(body), 'fr');
    lines.push(...next.finals);
    draft = next.draft;
  }
  expect([...lines, draft]).toEqual(expected);
});
