import { useMemo } from 'react';
import { useValue } from '../../../shared/base/use-value';
import type { Source } from '../../../shared/settings/schema';
import { shownLanguages } from '../../../shared/show/take-back/clear';
import { useEditor, useStored } from '../../state/context';
import { useLanguages } from '../../state/use-languages';
import { findWrittenAt, watchOtherLanguages } from './other-language';

/** Other languages are only read while the checklist is in view. */
export function useOtherLanguage() {
  const { services, page, tab } = useEditor();
  const { onAir } = useStored();
  const { source } = services;
  const { currentLang, show } = onAir;
  const offAir = useLanguages().flatMap(([lang]) => (shownLanguages(onAir).includes(lang) ? [] : lang));
  // As a text, which stays the same from one drawing to the next.
  const watched = JSON.stringify([tab === 'connexion' ? offAir : [], show.source ?? {}]);
  const { own, other } = useMemo(() => {
    const [languages, chosen]: [string[], Source] = JSON.parse(watched);
    const feedOf = (lang: string) => source.feed(page, lang, chosen);
    const own = feedOf(currentLang);
    return {
      own,
      other: watchOtherLanguages(
        own,
        languages.map((lang) => [lang, feedOf(lang)]),
      ),
    };
  }, [source, page, currentLang, watched]);
  return { other: useValue(other), isOwnDated: Number.isFinite(findWrittenAt(own.get())) };
}
