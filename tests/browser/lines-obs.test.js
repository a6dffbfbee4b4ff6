import { CURRENT_ONLY_CASES, HISTORY_CASES } from '../support/line-cases.js';
import { describeCases, onObsSource } from '../support/real-show.js';
import { inObs } from '../support/setups.js';

describeCases('OBS alone', inObs, 1300, { ...CURRENT_ONLY_CASES, ...HISTORY_CASES });
describeCases('an OBS text source', onObsSource, 800, CURRENT_ONLY_CASES);
