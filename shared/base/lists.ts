// Helpers for lists. `lastOf` and `findLastIndex` stand in for methods that Chromium 87 lacks.

export function lastOf<T>(items: readonly T[]): T | undefined {
  return items[items.length - 1];
}

export function findLastIndex<T>(items: readonly T[], test: (item: T, index: number) => boolean): number {
  for (let index = items.length - 1; index >= 0; index--) if (test(items[index] as T, index)) return index;
  return -1;
}

export const sameItems = <T>(a: readonly T[], b: readonly T[]) =>
  a.length === b.length && a.every((item, index) => item === b[index]);
