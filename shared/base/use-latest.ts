import { useCallback, useInsertionEffect, useRef } from 'react';

/** A function that stays the same, and runs the last one given: an effect can call it without starting again. */
export function useLatest<Args extends unknown[], Result>(run: (...args: Args) => Result) {
  const latest = useRef(run);
  useInsertionEffect(() => {
    latest.current = run;
  });
  return useCallback((...args: Args) => latest.current(...args), []);
}
