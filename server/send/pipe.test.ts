import { expect, test } from 'vitest';
import { createPipe } from './pipe';

/** A draft is given as `~text`, and a skipped line as `!`. */
function read(...chunks) {
  const seen = [];
  const pipe = createPipe({
    onLine: ({ text, final, lang }) => seen.push(`${final ? '' : '~'}${text}${lang ? `@${lang}` : ''}`),
    onSkipped: () => seen.push('!'),
  });
  for (const chunk of chunks) pipe.write(Buffer.from(chunk));
  pipe.end();
  return seen;
}

const ERASE = '\x1b[2K\r';
const coeur = Buffer.from('cœur\n');

test.each([
  ['plain lines', ['Un.\r\n\n  \nUn.\nSans fin'], ['Un.', 'Un.', '~Sans', 'Sans fin']],
  ['a CRLF in two reads', ['Un.\r', '\nDeux.\n'], ['~Un.', 'Un.', 'Deux.']],
  ['a character in two reads', [coeur.subarray(0, 2), coeur.subarray(2)], ['cœur']],
  ['Windows-1252, after a BOM', ['\ufeffUn\n', Buffer.from('l\x92\xe9t\xe9\n', 'latin1')], ['Un', 'l’été']],
  [
    'redraws',
    ['\rthe fairy', '\rthe ferry\rThe ferry leaves.', '\n'],
    ['~the fairy', '~The ferry leaves.', 'The ferry leaves.'],
  ],
  [
    'redraws that end in a CR',
    ['the\r', 'the ferry\r', 'The ferry.\n'],
    ['~the', '~the ferry', 'The ferry.'],
  ],
  ['whisper.cpp', [`${ERASE} One`, `${ERASE}     ${ERASE}`, ' One \x1b[1mtwo.\n'], ['~One', 'One two.']],
  ['a draft that is erased for good', ['\rHum', `${ERASE}\n`], ['~Hum', '']],
  ['JSON', ['{"text":"a","final":false}\n{"te', 'xt": "A b.", "lang":"en-US"}\n'], ['~a', 'A b.@en-US']],
  [
    'Vosk, over several lines',
    ['{\n  "partial" : "one"\n}\n{\n  "result" : [{\n    "word" : "one"\n  }],\n  "text" : "one two"\n}\n'],
    ['~one', 'one two'],
  ],
  [
    'JSON with no subtitle',
    ['{"status":"ready"}\n{"text":5}\n{"text":"a","lang":"../x"}\n{}\n'],
    ['!', '!', '!', '!'],
  ],
  [
    'broken JSON',
    ['{"text": "cut\nUn.\n', "{'text': 'a'}\n", '{"text":"Deux."}\n{"te'],
    ['!', 'Un.', '!', 'Deux.', '!'],
  ],
  ['a cloud recogniser', ['{"text":"a","is_final":false}\n'], ['~a']],
  ['text that is no JSON', ['{Musique}\n[Rires]\n2024\n'], ['{Musique}', '[Rires]', '2024']],
])('%s', (_, chunks, expected) => expect(read(...chunks)).toEqual(expected));
