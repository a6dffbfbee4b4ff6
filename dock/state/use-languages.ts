import { LANGUAGES } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { capitalise, describeLanguage } from '../base/wording';
import { useEditor } from './context';

/** The five languages, those that the operator has added, and those that the server finds in its folder. */
export function useLanguages(): [string, string][] {
  const { page, settings, status } = useEditor();
  const found = useValue(status)?.languages[page] ?? [];
  const { currentLang, extras, show } = settings;
  const codes = [
    ...Object.keys(LANGUAGES),
    ...(show.languages ?? []),
    ...found,
    currentLang,
    extras.secondLang || currentLang,
  ];
  return [...new Set(codes)].map((code) => [code, LANGUAGES[code] ?? capitalise(describeLanguage(code))]);
}
