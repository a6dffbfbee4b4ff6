import { CURRENT_ONLY_CASES, HISTORY_CASES } from '../support/line-cases.js';
import { describeCases } from '../support/real-show.js';
import { hosted } from '../support/setups.js';

describeCases('hosted', hosted, 1800, { ...CURRENT_ONLY_CASES, ...HISTORY_CASES });
