import { onFakeClock } from '../../../tests/support/fake-show.js';
import { testEveryWriter } from '../../../tests/support/model.js';

onFakeClock();
testEveryWriter('server');
