import { useCallback, useInsertionEffect, useRef } from 'react';

/** Returns a stable function that calls the latest `run`, so that an effect can use it without restarting. */
export function useLatest<Args extends unknown[], Result>(run: (...args: Args) => Result) {
  const latest = useRef(run);
  useInsertionEffect(() => {
    latest.current = run;
  });
  return useCallback((...args: Args) => latest.current(...args), []);
}
