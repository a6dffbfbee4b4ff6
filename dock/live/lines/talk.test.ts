// The real talk under a delay, with an operator who drops or retypes a held line every few seconds.
import { expect, test } from 'vitest';
import { listWordKeys } from '../../../shared/lines/words';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
import { readTalk } from '../../../tests/support/talk.js';

const corpus = process.env.SURTITRE_CORPUS;
const EVERY_MS = 12_000;
const wordsIn = (lines) => ` ${lines.flatMap(listWordKeys).join(' ')} `;

onFakeClock();

test.skipIf(!corpus).each(Object.keys(FAKE_SETUPS))(
  '%s: the screen and the transcript end as the dock lists the lines',
  { tags: 'long' },
  async (name) => {
    const talk = readTalk(corpus);
    const show = startShow(FAKE_SETUPS[name]);
    await show.store({ show: { delay: name === 'website' ? 10 : 5 } });
    show.open();
    const desk = show.openDesk();
    await wait(2000);
    const zero = performance.now();
    const edited = [];
    for (const { ms, final, open } of talk) {
      await wait(Math.max(0, zero + ms - performance.now()));
      if (final.length > 0) show.append(`${final.join('\n')}\n`);
      show.write('current', open.join('\n'));
      const item = desk
        .items()
        .findLast(({ isDelayed, edit, text }) => isDelayed && !edit && listWordKeys(text).length >= 5);
      if (!item || ms < (edited.length + 1) * EVERY_MS) continue;
      const text = edited.length % 2 ? '' : `Korrektur ${edited.length}.`;
      edited.push({ said: wordsIn([item.text]), text, frame: show.frames.length });
      desk.edit(item, text);
    }
    await wait(20_000);
    const aired = show.frames.map(({ lines }) => wordsIn(lines));
    await show.store({ lineClamp: 200 });
    const ending = wordsIn(show.screen());

    const listed = wordsIn(
      desk
        .items()
        .map(({ edit, text }) => edit?.text ?? text)
        .filter(Boolean),
    );
    const leaks = edited.filter(
      ({ said, frame }) => !ending.includes(said) && aired.slice(frame).some((each) => each.includes(said)),
    );
    const missing = edited.filter(({ text }) => text && ending.split(wordsIn([text])).length !== 2);
    expect(edited.length).toBeGreaterThan(35);
    expect({ leaks, missing }).toEqual({ leaks: [], missing: [] });
    // An edit takes one line, or a part of one that its recogniser has merged, or the two that it was split into.
    const touched = talk.flatMap(({ final }) => final).filter((line) => !ending.includes(wordsIn([line])));
    expect(touched.length).toBeLessThanOrEqual(edited.length * 1.15);
    expect(ending.slice(-listed.length)).toBe(listed);
    if (show.transcript) expect(await show.transcript()).toEqual(show.screen());
  },
);
