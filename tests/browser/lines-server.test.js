import { CURRENT_ONLY_CASES, HISTORY_CASES } from '../support/line-cases.js';
import { describeCases } from '../support/real-show.js';
import { onServer } from '../support/setups.js';

describeCases('server', onServer, 800, { ...CURRENT_ONLY_CASES, ...HISTORY_CASES });
