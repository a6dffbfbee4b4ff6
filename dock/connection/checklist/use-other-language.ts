import { useMemo } from 'react';
import { useValue } from '../../../shared/base/use-value';
import type { Source } from '../../../shared/settings/schema';
import { listShownLanguages } from '../../../shared/show/take-back/make-clear';
import { useEditor, usePageState } from '../../state/context';
import { useLanguages } from '../../state/use-languages';
import { findWrittenAt, watchOtherLanguages } from './other-language';

/** Looks for text in the languages that the page does not show, but only while the checklist is in view. */
export function useOtherLanguage() {
  const { services, page, tab } = useEditor();
  const { onAir } = usePageState();
  const { source } = services;
  const { currentLang, show } = onAir;
  const offAir = useLanguages().flatMap(([lang]) => (listShownLanguages(onAir).includes(lang) ? [] : lang));
  // These are new objects at each render. As JSON, they only change when their contents do.
  const watchedJson = JSON.stringify([tab === 'connexion' ? offAir : [], show.source ?? {}]);
  const { own, other } = useMemo(() => {
    const [languages, chosen]: [string[], Source] = JSON.parse(watchedJson);
    const getFeed = (lang: string) => source.feed(page, lang, chosen);
    const own = getFeed(currentLang);
    return {
      own,
      other: watchOtherLanguages(
        own,
        languages.map((lang) => [lang, getFeed(lang)]),
      ),
    };
  }, [source, page, currentLang, watchedJson]);
  return { other: useValue(other), isOwnDated: Number.isFinite(findWrittenAt(own.get())) };
}
