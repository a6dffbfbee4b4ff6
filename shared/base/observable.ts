export type Stop = () => void;

export function stopAll(stops: (Stop | undefined)[]) {
  for (const stop of stops) stop?.();
}

/** A value that changes over time, in the shape that `useSyncExternalStore` reads. */
export interface Observable<T> {
  get(): T;
  subscribe(listener: () => void): Stop;
}

export interface Value<T> extends Observable<T> {
  set(value: T): void;
}

/** `start` runs only while the value has subscribers, so that nothing is polled in vain. */
export function createValue<T>(initial: T, start?: (set: (value: T) => void) => Stop): Value<T> {
  const listeners = new Set<() => void>();
  let value = initial;
  let stop: Stop | undefined;

  function set(next: T) {
    if (Object.is(next, value)) return;
    value = next;
    for (const listener of [...listeners]) {
      // A listener's fault must not end the poll or the socket that feeds the others.
      try {
        listener();
      } catch (error) {
        console.error('Erreur interne', error);
      }
    }
  }

  function subscribe(listener: () => void) {
    listeners.add(listener);
    if (listeners.size === 1 && !stop) stop = start?.(set);
    return () => {
      listeners.delete(listener);
      // The stop is deferred, so that handing over from one subscriber to the next restarts nothing.
      queueMicrotask(() => {
        if (listeners.size > 0) return;
        stop?.();
        stop = undefined;
      });
    };
  }

  return { get: () => value, set, subscribe };
}

/** Calls `listener` with the value now, then at each change. */
export function observe<T>(source: Observable<T>, listener: (value: T) => void): Stop {
  const stop = source.subscribe(() => listener(source.get()));
  listener(source.get());
  return stop;
}

/** A value that is worked out again at each change of its sources, while it has subscribers. */
export function deriveValue<T>(sources: Observable<unknown>[], compute: () => T): Observable<T> {
  return createValue(compute(), (set) => {
    const stops = sources.map((source) => source.subscribe(() => set(compute())));
    set(compute());
    return () => stopAll(stops);
  });
}

export const mapValue = <T, U>(source: Observable<T>, map: (value: T) => U): Observable<U> =>
  deriveValue([source], () => map(source.get()));

/** The value of whichever observable `source` holds; `undefined` while it holds none. */
export function switchValue<T>(source: Observable<Observable<T> | undefined>): Observable<T | undefined> {
  return createValue<T | undefined>(undefined, (set) => {
    let stopInner: Stop | undefined;
    const stop = observe(source, (inner) => {
      stopInner?.();
      stopInner = inner && observe(inner, set);
      if (!inner) set(undefined);
    });
    return () => {
      stop();
      stopInner?.();
    };
  });
}

/** Calls `make` once for each list of arguments, and returns the same result from then on. */
export function memoize<Args extends (string | number)[], T>(make: (...args: Args) => T) {
  const cache = new Map<string, T>();
  return (...args: Args): T => {
    const key = JSON.stringify(args);
    const value = cache.get(key) ?? make(...args);
    cache.set(key, value);
    return value;
  };
}
