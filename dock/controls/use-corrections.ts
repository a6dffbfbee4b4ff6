import { useState } from 'react';
import { sameItems } from '../../shared/base/lists';

/** A correction that is being typed, over the texts `start` of `target`. */
export interface Typed<Target> {
  target: Target;
  start: string[];
  texts: string[];
}

export type Corrections<Target> = ReturnType<typeof useCorrections<Target>>;

/** The corrections that are open in a list. One that has been typed in stays until it is applied or cancelled. */
export function useCorrections<Target>() {
  const [all, setAll] = useState(() => new Map<string, Typed<Target>>());
  return {
    all,
    open(key: string, target: Target, start: string[]) {
      if (all.has(key)) return;
      const touched = [...all].filter(([, typed]) => !sameItems(typed.start, typed.texts));
      setAll(new Map([[key, { target, start, texts: start }], ...touched]));
    },
    type(key: string, texts: string[]) {
      setAll(
        (open) =>
          new Map([...open].map(([each, typed]) => [each, each === key ? { ...typed, texts } : typed])),
      );
    },
    close: (key: string) => setAll((open) => new Map([...open].filter(([each]) => each !== key))),
  };
}
