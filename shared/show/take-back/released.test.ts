// What the first release stored of « Effacer » still keeps its text off. In each fixture both pages had the
// same text: `/control/1/clear` cleared page 1, and the dock's button page 2.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';

onFakeClock();

/** Each change gives, by language, the new `current` file and what the history `gains` or `becomes`. */
const REPLACED = {
  change: { en: { becomes: 'Another day.\nAnother talk.\n', current: '' } },
  shows: ['Another day.', 'Another talk.'],
};
const ADDED = {
  change: { en: { gains: 'First, the hive.\nThen, the honey.\n' } },
  shows: ['First, the hive.', 'Then, the honey.'],
};
const afterDraft = (draft) => ({
  'the draft has grown': { change: { en: { current: `${draft} her eggs` } }, shows: ['her eggs'] },
  'the draft has joined the history': {
    change: { en: { gains: `${draft} her eggs.\nThey hatch in three days.\n`, current: '' } },
    shows: ['her eggs.', 'They hatch in three days.'],
  },
  'the history was replaced': REPLACED,
});

const SITUATIONS = {
  finals: { 'lines were added': ADDED, 'the history was replaced': REPLACED },
  'finals-and-draft': afterDraft('In spring the queen lays'),
  'draft-alone': afterDraft('In spring the queen lays'),
  'long-lines': afterDraft(
    'When the first warm days come and the willows are in flower along the river the queen lays',
  ),
  'repeated-line': {
    'the line came again': {
      change: { en: { gains: 'Thank you.\nGood night.\n' } },
      shows: ['Thank you.', 'Good night.'],
    },
    'the history was replaced': REPLACED,
  },
  'second-language': {
    'both have more': {
      change: { en: { gains: 'Look here.\n' }, fr: { current: 'Au printemps la reine pond ses œufs' } },
      shows: ['Look here.', 'ses œufs'],
    },
    'the draft has joined the history': {
      change: { fr: { gains: 'Au printemps la reine pond ses œufs.\nRegardez.\n', current: '' } },
      shows: ['ses œufs.', 'Regardez.'],
    },
    'one history was replaced': {
      change: { fr: { becomes: 'Un autre jour.\nUn autre exposé.\n', current: '' } },
      shows: ['Un autre jour.', 'Un autre exposé.'],
    },
  },
};

/** A language's two files, once this change is made. */
function filesIn(lang, stored, { [lang]: { current, gains, becomes } = {} } = {}) {
  const history = stored[`historical-subtitles-${lang}.txt`] ?? null;
  return {
    current: current ?? stored[`current-subtitle-${lang}.txt`] ?? null,
    history: becomes ?? (gains ? (history ?? '') + gains : history),
  };
}

describe.each(Object.entries(FAKE_SETUPS))('%s', (_, setup) => {
  describe.each(Object.entries(SITUATIONS))('%s', (name, sequels) => {
    const path = new URL(`../../../tests/fixtures/v1/cleared/${name}.json`, import.meta.url);
    const { settings, files } = JSON.parse(readFileSync(path, 'utf8'));

    async function open(page, change) {
      const found = { en: filesIn('en', files, change), fr: filesIn('fr', files, change) };
      const show = startShow(setup, { found: { settings: settings[page], files: found } });
      show.open();
      await wait(3000);
      return show;
    }

    async function expectOnly(show, lines) {
      await show.shows(lines);
      expect(new Set(show.frames.flatMap((frame) => frame.lines))).toEqual(new Set(lines));
    }

    test('the text stays off, and what is written next shows', async () => {
      const [{ change, shows }] = Object.values(sequels);
      for (const page of [1, 2]) {
        const show = await open(page);
        await expectOnly(show, []);
        for (const lang of Object.keys(change))
          for (const [kind, content] of Object.entries(filesIn(lang, files, change)))
            show.write(kind, content, lang);
        await expectOnly(show, shows);
      }
    });

    test.each(Object.entries(sequels))('only the new text shows if %s', async (_, { change, shows }) => {
      for (const page of [1, 2]) await expectOnly(await open(page, change), shows);
    });
  });
});
