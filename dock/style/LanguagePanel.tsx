import { capitalise, describeLanguage, parseLanguage } from '../base/wording';
import { Select } from '../controls/Choice';
import { Panel } from '../controls/Panel';
import { useEditor } from '../state/context';
import { useLanguages } from '../state/use-languages';
import { AddChoice } from './AddChoice';
import { SameTexts } from './SameTexts';

const MAX_ADVISED_BILINGUAL_ROWS = 3;

export function LanguagePanel() {
  const { page, tab, loaded, settings, edit } = useEditor();
  const { secondLang = '' } = settings.extras;
  const languages = useLanguages();
  return (
    <Panel title="Langue" id="langue" disabled={!loaded}>
      <Select
        // « Direct » has a `currentLang` control too, and automation that looks it up by name must find only one.
        name={tab === 'style' ? 'currentLang' : undefined}
        label="Traduction"
        options={languages}
        value={settings.currentLang}
        onChange={(currentLang) => edit({ currentLang })}
      >
        <AddChoice
          list="languages"
          label="Ajouter une langue"
          help="Son nom, ou le code qui figure dans le nom de ses fichiers : portugais, pt, pt-BR…"
          refusal="Langue inconnue : donnez son code, comme pt ou pt-BR."
          parse={parseLanguage}
          describeAdded={(code) => `${capitalise(describeLanguage(code))} est dans la liste des langues.`}
        />
      </Select>
      <Select
        name="extras.secondLang"
        label="Seconde langue"
        options={[['', 'Aucune'], ...languages]}
        value={secondLang}
        onChange={(value) => edit({ extras: { secondLang: value || undefined } })}
      />
      {secondLang && settings.lineClamp > MAX_ADVISED_BILINGUAL_ROWS && (
        <p className="hint" data-tone="warning">
          Chaque langue garde la place de ses {settings.lineClamp} lignes visibles, ce qui éloigne le texte du
          bord. Deux ou trois suffisent.
        </p>
      )}
      {page === 2 && <SameTexts />}
    </Panel>
  );
}
