import { expect, test } from 'vitest';
import { countUpToRank, findCue } from '../../shared/settings/script';
import { withCueEdits } from '../../shared/settings/script-edits';
import { scriptOf } from '../../tests/support/script.js';
import { keepProgress } from './replace';

test.each([
  ['has it again', ['Zéro.', 'Un.', 'Deux.', 'Trois.'], ['Deux.']],
  ['lacks it too', ['Zéro.', 'Un.', 'Trois.'], undefined],
])('the cue on air was deleted, and the new list %s: no other cue takes its place', (_, texts, atPlace) => {
  const log = { edition: 'script', edits: [{ rank: 2, remove: true }] };
  const present = withCueEdits(scriptOf(['Un.', 'Deux.', 'Trois.']), log);
  const kept = keepProgress(present, { lastCue: { script: 'script', n: 2 } }, scriptOf(texts));
  expect(findCue(kept, 2)?.texts).toEqual(atPlace);
  expect(kept.cues[countUpToRank(kept.cues, 2)].texts).toEqual(['Trois.']);
});
