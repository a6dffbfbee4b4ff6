import * as v from 'valibot';
import { sameItems } from '../../shared/base/lists';
import { useSessionValue } from './use-session-value';

/** `start` has the texts as they were when the correction was opened, and `texts` as they are typed now. */
const correctionSchema = v.object({
  key: v.string(),
  start: v.array(v.string()),
  texts: v.array(v.string()),
});

export type OpenCorrection = v.InferOutput<typeof correctionSchema>;
export type Corrections = ReturnType<typeof useCorrections>;

/** The corrections that are open in a list. Opening one closes the others, except those that have changes. */
export function useCorrections(listName: string) {
  const [corrections, setCorrections] = useSessionValue<OpenCorrection[]>(
    listName,
    v.array(correctionSchema),
    [],
  );
  const find = (key: string) => corrections.find((each) => each.key === key);
  return {
    find,
    listKeys: () => corrections.map(({ key }) => key),
    open(key: string, start: string[]) {
      const hasChanges = (each: OpenCorrection) => !sameItems(each.start, each.texts);
      if (!find(key)) setCorrections((open) => [...open.filter(hasChanges), { key, start, texts: start }]);
    },
    type: (key: string, texts: string[]) =>
      setCorrections((open) => open.map((each) => (each.key === key ? { ...each, texts } : each))),
    close: (key: string) => setCorrections((open) => open.filter((each) => each.key !== key)),
  };
}
