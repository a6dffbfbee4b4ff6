import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { endsSentence, findSentenceEnds, splitSentences } from './sentences';

// Model-labelled cases; ¦ marks each break.
const CASES = {
  fr: [
    'Un. ¦ Deux ! ¦ Trois ? ¦ Quatre',
    'M. Dupont arrive. ¦ Il a 3.5 millions sur www.exemple.fr. ¦ J. Martin aussi.',
    'Elle a dit : « Oui ! » ¦ Puis elle est partie.',
    '« Viens ! » dit-il. ¦ « Non. » ¦ (Il rit.) ¦ Fin.',
    'Voir p. 12 et l’art. 3. ¦ J’aime l’art. ¦ Paul aussi.',
    'Des pommes, des poires, etc. ¦ Il y en a trop.',
    'Il a couru 100 m. ¦ Paul a perdu.',
    'Nous passons au plan B. ¦ Il est prêt.',
    'J.-P. Sartre est né en 1905. ¦ Mme Curie avant lui.',
    'bonjour à tous. ¦ nous commençons. ¦ prêts ? ¦ oui',
    'Eh bien... oui. ¦ Voilà.',
  ],
  en: [
    'Dr. Smith met Mrs. Jones at 5 p.m. on Friday. ¦ They talked.',
    'I said no. ¦ Nobody listened. ¦ See No. 5.',
    'It was me and I. ¦ Then it ended.',
    'First sentence. ¦ Second sentence. ¦ Third',
    'Sentence 1. ¦ Sentence 2. ¦ Sentence 3.',
  ],
  es: ['La Sra. García vive en EE. UU. desde 1990. ¦ ¿Y Ud.? ¦ ¡Qué bien!', 'Vamos al mar. ¦ María viene.'],
  de: [
    'Dr. Müller kommt am 3. Oktober. ¦ Er bleibt bis zum 5. Tag.',
    'Das gilt z. B. für Äpfel, d. h. Obst, bzw. Gemüse. ¦ Gut.',
    'Es kostet ca. 5 Mio. Euro. ¦ Das ist viel.',
    'Er wurde 2. ¦ Das war gut.',
    'Wir sind jetzt 25. ¦ Morgen kommen mehr.',
    'Sie wohnt in der Hauptstr. 5 in Berlin. ¦ Er sagte: „Komm her!“ ¦ Sie kam.',
    'Im 19. Jahrhundert regierte Ludwig II. von Bayern. ¦ Vom 1. bis 3. Mai ist frei.',
    'Er rief: »Halt!« ¦ »Nein«, sagte sie.',
    'Das ist so. ¦ Peter weiß es.',
    'Es gibt Äpfel, Birnen usw. ¦ Wir kaufen alle.',
  ],
  it: [
    'Il sig. Rossi e la dott.ssa Bianchi sono qui. ¦ L’avv. Verdi no.',
    'Vedi pag. 12, art. 3. ¦ È chiaro?',
    'Mele, pere, ecc. ¦ Poi il dolce.',
    'La Fiat S.p.A. ha sede a Torino. ¦ Roma nacque nel 753 a.C. ¦ La città crebbe.',
    'La stazione ferrov. è chiusa. ¦ Torniamo a casa. ¦ poi vediamo',
    'Ha detto di no. ¦ Marco è partito.',
  ],
  ja: ['こんにちは。¦元気ですか？¦はい'],
};

test.each(Object.entries(CASES).flatMap(([lang, cases]) => cases.map((marked) => [lang, marked])))(
  '%s: %s',
  (lang, marked) => {
    expect(splitSentences(marked.replace(/¦ ?/g, ''), lang)).toEqual(marked.split(/ ?¦ ?/));
  },
);

test.each(Object.keys(CASES))(
  'titles, initials and dates hold whatever the language is set to: %s',
  (lang) => {
    for (const text of ['M. Dupont arrive.', 'Dr. Müller kommt am 3. Oktober', 'J. Martin a 3.5 millions']) {
      expect(splitSentences(text, lang)).toEqual([text]);
    }
  },
);

const corpus = process.env.SURTITRE_CORPUS;

test.skipIf(!corpus)('at least 80 % of the public cases are split right', () => {
  const results = ['fr', 'en', 'es'].flatMap((lang) =>
    JSON.parse(readFileSync(join(corpus, 'sentences', `${lang}.json`), 'utf8')).map(
      ({ text, sentences }) => JSON.stringify(splitSentences(text, lang)) === JSON.stringify(sentences),
    ),
  );
  const right = results.filter(Boolean).length;
  console.info(`Public sentence cases: ${right} of ${results.length}`);
  expect(right / results.length).toBeGreaterThanOrEqual(0.8);
});

test.each([
  ['Oui. Non', [5], false],
  ['M. Dupont arrive. « Oui ! »', [18, 27], true],
  ['你好。再见！', [3, 6], true],
  ['Il dit :', [], false],
])('the sentences of %j end at %j', (text, ends, isFinished) => {
  expect([findSentenceEnds(text), endsSentence(text)]).toEqual([ends, isFinished]);
});
