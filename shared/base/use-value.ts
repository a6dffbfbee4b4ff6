import { useSyncExternalStore } from 'react';
import type { Observable } from './observable';

export function useValue<T>(source: Observable<T>): T {
  return useSyncExternalStore(source.subscribe, source.get);
}
