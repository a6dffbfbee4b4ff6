import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canCaption, EXTRA_CHARACTERS, toCaptionText } from './charset';
import { splitCaptions } from './layout';

test.each([
  ['Le cœur à 5 €', 'Le coeur à 5 EUR'],
  ['ŒUVRE, Œuvre, ex æquo', 'OEUVRE, Oeuvre, ex aequo'],
  ['12€50', '12 EUR 50'],
  ['L’Haÿ-les-Roses…', 'L’Hay-les-Roses...'],
  ["aujourd'hui", 'aujourd’hui'],
  ['2010–2020\u202f?', '2010-2020 ?'],
  ['e\u0301te\u0301', 'été'],
  ['Łódź, 3 m²', 'Lódz, 3 m2'],
  ['Bravo 👏 à tous', 'Bravo  à tous'],
  ['Il dit спасибо ici', 'Il dit ??? ici'],
])('%s', (text, caption) => expect(toCaptionText(text)).toBe(caption));

test('whatever the text, a caption is two rows of 32 known characters, in under 128 bytes', () => {
  const piece = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(' ', '’“”'.repeat(9), 'é', '€'));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60 }), (pieces) => {
      for (const caption of splitCaptions([pieces.join('')])) {
        const rows = caption.split('\n');
        expect(rows.length <= 2 && rows.every(({ length }) => length > 0 && length <= 32)).toBe(true);
        expect(Buffer.byteLength(caption)).toBeLessThan(128);
        expect(
          [...caption].filter((each) => !/[\n -~]/.test(each) && !EXTRA_CHARACTERS.includes(each)),
        ).toEqual([]);
      }
    }),
    { seed: 608, numRuns: 300 },
  );
});

test('a language in another script cannot be captioned', () => {
  const languages = ['fr', 'pt-BR', 'pl', 'sr-Latn', 'ar', 'ru', 'zh', 'ja', 'el', 'vi'];
  expect(languages.filter(canCaption)).toEqual(['fr', 'pt-BR', 'pl', 'sr-Latn']);
});
