import * as v from 'valibot';
import { sameItems } from '../../shared/base/lists';
import { useKept } from './use-kept';

/** A correction that is being typed over the texts `start`. */
const typedSchema = v.object({ key: v.string(), start: v.array(v.string()), texts: v.array(v.string()) });

export type Typed = v.InferOutput<typeof typedSchema>;
export type Corrections = ReturnType<typeof useCorrections>;

/** The corrections that are open in a list. One that has been typed in stays until it is applied or cancelled. */
export function useCorrections(list: string) {
  const [all, setAll] = useKept<Typed[]>(list, v.array(typedSchema), []);
  const find = (key: string) => all.find((typed) => typed.key === key);
  return {
    find,
    listKeys: () => all.map(({ key }) => key),
    open(key: string, start: string[]) {
      const isTouched = (typed: Typed) => !sameItems(typed.start, typed.texts);
      if (!find(key)) setAll((open) => [...open.filter(isTouched), { key, start, texts: start }]);
    },
    type: (key: string, texts: string[]) =>
      setAll((open) => open.map((typed) => (typed.key === key ? { ...typed, texts } : typed))),
    close: (key: string) => setAll((open) => open.filter((typed) => typed.key !== key)),
  };
}
