// What Chromium 87 lacks of `Array`.

export function lastOf<T>(items: readonly T[]): T | undefined {
  return items[items.length - 1];
}

export function findLastIndex<T>(items: readonly T[], test: (item: T, index: number) => boolean): number {
  for (let index = items.length - 1; index >= 0; index--) if (test(items[index] as T, index)) return index;
  return -1;
}
