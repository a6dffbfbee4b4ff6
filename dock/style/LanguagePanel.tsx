import * as v from 'valibot';
import { LANGUAGES, languageCode } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { language } from '../../shared/settings/schema';
import {
  capitalised,
  firstSaveSwitches,
  knownLanguage,
  languageName,
  TWO_LETTER_CODES,
} from '../base/wording';
import { SameTexts } from '../connection/SameTexts';
import { Panel } from '../controls/Panel';
import { useEditor } from '../state/context';
import { AddChoice } from './AddChoice';
import { Pick } from './fields';

/** A code, from itself or from the language's French name. */
function parseLanguage(text: string): string | null {
  if (v.is(language, text)) return languageCode(text);
  return (
    TWO_LETTER_CODES.find(
      (code) => knownLanguage(code)?.localeCompare(text, 'fr', { sensitivity: 'base' }) === 0,
    ) ?? null
  );
}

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
  return [...new Set(codes)].map((code) => [code, LANGUAGES[code] ?? capitalised(languageName(code))]);
}

export function LanguagePanel() {
  const { page, loaded, settings, onAir, unsaved, mirrors } = useEditor();
  // With text on screen, this is said at the top of the dock instead.
  const idle = useValue(mirrors[page].report)?.content !== 'text';
  return (
    <Panel title="Langue" id="langue" disabled={!loaded}>
      <Pick name="currentLang" label="Traduction" options={useLanguages()}>
        <AddChoice
          list="languages"
          label="Ajouter une langue"
          help="Son nom, ou le code qui figure dans le nom de ses fichiers : portugais, pt, pt-BR…"
          refusal="Langue inconnue : donnez son code, comme pt ou pt-BR."
          parse={parseLanguage}
          added={(code) => `${capitalised(languageName(code))} est dans la liste des langues.`}
        />
      </Pick>
      {loaded && idle && !unsaved && settings.currentLang !== onAir.currentLang && (
        <p className="hint" data-tone="warning">
          {firstSaveSwitches(onAir.currentLang, settings.currentLang)}
        </p>
      )}
      {page === 2 && <SameTexts />}
    </Panel>
  );
}
