import { describe, test } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
import { CURRENT_ONLY_CASES, HISTORY_CASES, withSteps } from '../../../tests/support/line-cases.js';

onFakeClock();

describe.each(Object.entries(FAKE_SETUPS))('%s', (_, setup) => {
  test.each(Object.entries({ ...CURRENT_ONLY_CASES, ...HISTORY_CASES }))('%s', async (_, play) => {
    const show = startShow(setup);
    show.open();
    await wait(500);
    await play(withSteps(show));
  });
});
