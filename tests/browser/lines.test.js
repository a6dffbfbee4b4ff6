// A few of the cases of line-cases.js in each set-up, on the built pages.
import { test } from 'vitest';
import { CURRENT_ONLY_CASES, HISTORY_CASES } from '../support/line-cases.js';
import { onObsSource, realShow } from '../support/real-show.js';
import { hosted, inObs, onServer } from '../support/setups.js';

const CASES = { ...CURRENT_ONLY_CASES, ...HISTORY_CASES };

/** Each with how long a change may take to reach the screen. */
const SETUPS = {
  'OBS alone': [inObs, 1300],
  'an OBS text source': [onObsSource, 800],
  hosted: [hosted, 1800],
  server: [onServer, 800],
};

test.each([
  ['OBS alone', 'a cleared draft stays off in its final form'],
  ['OBS alone', 'a rehearsed show is shown again once its files are deleted and the page reloaded'],
  ['an OBS text source', 'a window shows only its new words after a clear'],
  ['hosted', 'a cleared draft stays off in its final form'],
  ['hosted', 'a final line with figures takes its draft’s place'],
  ['server', 'a history capped at 5 shows only what follows a clear'],
  ['server', 'a rehearsed show is shown again once its files are emptied'],
])('%s: %s', async (setup, name) => CASES[name](await realShow(...SETUPS[setup])));
