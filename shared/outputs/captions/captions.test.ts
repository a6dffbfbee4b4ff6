// Closed captions, from the files to what is handed to OBS.
import { diffArrays } from 'diff';
import { describe, expect, test } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
import { createFakeObs } from '../../../tests/support/obs-mock.js';
import { readTalk } from '../../../tests/support/talk.js';
import { createWriter, seeded, WRITERS, wordsIn } from '../../../tests/support/writers.js';
import { createValue } from '../../base/observable';
import { listWordKeys } from '../../lines/words';
import { createCaptions } from './captions';
import { toCaptionText } from './charset';
import { createSender, PERMANENT_TURN } from './sender';

onFakeClock();

async function start(setup, settings = {}, before) {
  const show = startShow(setup);
  await show.store(settings);
  before?.(show);
  await wait(2000);
  const captions = createCaptions(show.settings, show.newSource(1), 1);
  const sent = [];
  captions.subscribe(() => sent.push(captions.get()));
  await wait(2000);
  const texts = () => sent.map(({ text }) => text).filter(Boolean);
  return {
    ...show,
    sent,
    texts,
    said: () => texts().join(' ').replaceAll('\n', ' '),
    showing: () => captions.get().text,
  };
}

const LONG =
  'Nous allons parler ce soir des abeilles, de leurs ruches et de tout ce qui les menace depuis bientôt trente ans.';

describe.each(Object.entries(FAKE_SETUPS))('%s', (_, setup) => {
  test('a burst goes out whole and in order, each caption staying until it could be read', async () => {
    const show = await start(setup);
    show.append(`Bonsoir.\n${LONG}\nMerci.\n`);
    await wait(20_000);
    expect(show.said()).toBe(`Bonsoir. ${LONG} Merci.`);
    const shown = show.sent.filter(({ text }) => text);
    for (const [index, { text, at }] of shown.slice(0, -1).entries())
      expect(shown[index + 1].at - at).toBeGreaterThanOrEqual(Math.max(1000, (text.length * 1000) / 32));
  });

  async function dictate(drafts, pauseMs, final) {
    const show = await start(setup);
    show.append('Hello.\n');
    for (const draft of drafts) {
      await wait(1200);
      show.write('current', draft);
    }
    await wait(pauseMs);
    show.append(`${final}\n`);
    show.write('current', '');
    await wait(10_000);
    return show.said();
  }

  test('a draft that is reworded and then made final goes out once, in its final words', async () => {
    const drafts = ['we sold', 'we sold twenty five', 'we sold twenty five hives to'];
    expect(await dictate(drafts, 3000, 'We sold 25 hives to them.')).toBe('Hello. We sold 25 hives to them.');
  });

  test.each([
    ['We will not raise the tax this year.', 'this year.'],
    ['We will raise the tax.', 'We will raise the tax.'],
    ['We will not cut the tax.', 'We will not cut the tax.'],
    ['We will not raise, say, the tax.', 'say, the tax.'],
    ['We will not ever raise the tax.', 'We will not ever raise the tax.'],
  ])(
    'a draft that stands goes out, and « %s » only adds to it if the words are the same',
    async (final, rest) => {
      const draft = 'we will not raise the tax';
      expect(await dictate([draft], 15_000, final)).toBe(`Hello. ${draft} ${rest}`);
    },
  );

  test('a hide and a clear empty the caption, and what waited never goes out', async () => {
    for (const act of [(show) => show.clear(), (show) => show.store({ hideSubtitles: true })]) {
      const show = await start(setup, { extras: { pace: 10 } });
      show.append(`${LONG}\nJamais.\n`);
      await wait(setup.settleMs);
      expect(show.showing()).toMatch(/^Nous allons/);
      await act(show);
      await wait(100);
      expect(show.showing()).toBe('');
      await wait(20_000);
      expect(show.said()).not.toMatch(/trente|Jamais/);
    }
  });

  test('a delay holds it, and what is masked, dropped or retyped meanwhile never goes out', async () => {
    const show = await start(setup, { show: { delay: 10, masked: ['zut alors'] } });
    const desk = show.openDesk();
    await wait(2000);
    show.append('Un secret.\nVoici Dupond.\nOh zut\nalors !\n');
    await wait(2000);
    desk.edit('secret', '');
    desk.edit('Dupond', 'Voici Dupont.');
    await wait(7000);
    expect(show.texts()).toEqual([]);
    await wait(15_000);
    expect(show.said()).toBe('Voici Dupont. Oh *** ***** !');
  });

  test('a line that is retyped while it shows is replaced, and one that is dropped leaves', async () => {
    const show = await start(setup);
    const desk = show.openDesk();
    await wait(2000);
    show.append('Voici Dupond.\n');
    await wait(3000);
    desk.edit('Dupond', 'Voici Dupont.');
    await wait(setup.settingsMs + 500);
    expect(show.showing()).toBe('Voici Dupont.');
    desk.edit('Dupond', '');
    await wait(setup.settingsMs + 500);
    expect(show.showing()).toBe('');
  });

  test('a silence clears it, once the last caption has had its time', async () => {
    const show = await start(setup, { extras: { clearAfter: 3, pace: 10 } });
    show.append(`${LONG}\n`);
    await wait(30_000);
    expect([show.said(), show.showing()]).toEqual([LONG, '']);
  });

  test('a sender that starts during a talk sends the last line only', async () => {
    const show = await start(setup, {}, (show) => show.append('Un.\nDeux.\nTrois.\n'));
    await wait(5000);
    expect(show.texts()).toEqual(['Trois.']);
  });
});

test('a long message goes round', async () => {
  const show = await start(FAKE_SETUPS.server, { show: { message: LONG } });
  await wait(12_000);
  expect(show.said()).toContain(`${LONG} Nous allons`);
  await show.store({ show: { message: '' } });
  expect(show.showing()).toBe('');
});

test.each(Object.keys(WRITERS))(
  '%s: no word goes out twice or out of order, and few are lost',
  async (name) => {
    for (let seed = 1; seed <= 4; seed++) {
      const [random, spellings] = [seeded(seed), new Map()];
      const writer = createWriter(random, 'en', spellings);
      WRITERS[name](random, writer);
      const show = await start(FAKE_SETUPS.server, { extras: { pace: 30 } });
      let ms = 0;
      for (const change of writer.changes) {
        await wait(change.ms - ms);
        ms = change.ms;
        show.write(change.kind, change.content);
      }
      await wait(60_000);
      const slots = writer.lines.flatMap((line) => line.slots);
      const ranks = wordsIn(show.said()).map((word) => slots.indexOf(spellings.get(word).slot));
      expect(ranks, `seed ${seed}`).toEqual([...new Set(ranks)].sort((a, b) => a - b));
      const lost = slots.filter(({ line }, rank) => !line.abandoned && !ranks.includes(rank));
      if (!name.includes('no line end')) expect(lost.length, `seed ${seed}`).toBe(0);
    }
  },
);

test.skipIf(!process.env.SURTITRE_CORPUS).each([
  [undefined, 1.02],
  ['none', 1.005],
])('a real talk, drafts %s: every final word goes out in order, and few others', async (drafts, most) => {
  const talk = readTalk(process.env.SURTITRE_CORPUS);
  const show = await start(FAKE_SETUPS.server, { extras: { drafts } });
  for (const [index, { ms, final, open }] of talk.entries()) {
    await wait(ms - (talk[index - 1]?.ms ?? 0));
    if (final.length > 0) show.append(`${final.join('\n')}\n`);
    show.write('current', open.join('\n'));
  }
  await wait(60_000);
  const sent = listWordKeys(show.said());
  const finals = listWordKeys(toCaptionText(talk.flatMap(({ final }) => final).join(' ')));
  const changes = diffArrays(finals, sent);
  const missing = changes.filter(({ removed }) => removed).map(({ value }) => value.join(' '));
  // The third turn of one of the recogniser's loops.
  expect(missing).toEqual(['minus eine halfte']);
  expect(sent.length / finals.length).toBeLessThanOrEqual(most);
});

test('a line that is removed while Stream Delay holds its caption is never sent', async () => {
  const show = startShow(FAKE_SETUPS.server);
  const profile = { 'Output/DelayEnable': 'true', 'Output/DelaySec': '20' };
  const obs = Object.assign(createFakeObs(), { streaming: true, profile });
  const link = {
    state: createValue('connected'),
    on: () => () => {},
    call: async (...args) => obs.call(...args),
  };
  createSender(link, createCaptions(show.settings, show.newSource(1), 1), PERMANENT_TURN).state.subscribe(
    () => {},
  );
  const desk = show.openDesk();
  for (const text of ['Un.', 'Un secret.', 'Trois.']) {
    await wait(3000);
    show.append(`${text}\n`);
  }
  await wait(3000);
  desk.edit('secret', '');
  await wait(30_000);
  expect(obs.captions.filter(Boolean)).toEqual(['Un.', 'Trois.']);
});
