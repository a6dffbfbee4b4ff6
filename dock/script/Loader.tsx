// The form that loads a script from a paste or a file, copies it as a table, or removes it.
import { type ClipboardEvent, useId, useRef } from 'react';
import { describeError } from '../../shared/base/failure';
import { LIMITS } from '../../shared/base/limits';
import { createUniqueName } from '../../shared/base/unique-name';
import { SCRIPT_TOO_LARGE, type Script } from '../../shared/settings/script';
import { listShownLanguages } from '../../shared/show/take-back/make-clear';
import { formatCount, toSentenceEnd } from '../base/wording';
import { FileButton } from '../controls/FileButton';
import { useEditor } from '../state/context';
import { useLanguages } from '../state/use-languages';
import { focusCues } from './focus';
import { convertHtmlTable } from './parse/clipboard';
import { buildScript, findLanguagePair, guessChoices } from './parse/languages';
import { parseScript, parseScriptFile } from './parse/parse';
import type { ParsedScript } from './parse/parsed';
import { writeTable } from './parse/write-table';
import { keepProgress } from './replace';
import { ProgressLost, Summary } from './Summary';
import { useSaveScript } from './use-script';

async function readFileBytes(file: File) {
  // The limit counts UTF-8 bytes, and a file in UTF-16 takes twice as many.
  if (file.size > 2 * LIMITS.scriptBytes) throw new Error(SCRIPT_TOO_LARGE);
  return new Uint8Array(await file.arrayBuffer());
}

/** Closes this form and focuses the list, so that the keys work at once. The list is only drawn by the next frame. */
function goToList() {
  requestAnimationFrame(() => {
    document.getElementById('loader')?.removeAttribute('open');
    focusCues();
  });
}

function pasteTable(event: ClipboardEvent<HTMLTextAreaElement>) {
  const table = convertHtmlTable(event.clipboardData.getData('text/html'));
  if (table === null) return;
  const field = event.currentTarget;
  event.preventDefault();
  field.setRangeText(table, field.selectionStart, field.selectionEnd, 'end');
}

export function Loader({ present }: { present?: Script | null }) {
  const { services, pageSettings, page, tab, settings, edit, ask, say } = useEditor();
  const saveScript = useSaveScript();
  const id = useId();
  // The field is uncontrolled, or React would compare megabytes at each word of the live text.
  const field = useRef<HTMLTextAreaElement>(null);
  const offered = useLanguages().map(([lang]) => lang);

  const { cue, lastCue } = settings.show;

  async function load(parse: () => ParsedScript | Promise<ParsedScript>) {
    try {
      const parsed = await parse();
      let choices = guessChoices(parsed, [...new Set([...listShownLanguages(settings), ...offered])]);
      // This throws for a script that cannot be stored, before the operator is asked anything.
      buildScript(parsed, choices, '');
      const onChoose = (next: typeof choices) => {
        choices = next;
      };
      let showsBoth = false;
      const onShowBoth = (isWanted: boolean) => {
        showsBoth = isWanted;
      };
      const answer = await ask({
        title: present
          ? `Remplacer la conduite de la page ${page} ?`
          : `Charger cette conduite sur la page ${page} ?`,
        detail: (
          <Summary parsed={parsed} firstChoices={choices} onChoose={onChoose} onShowBoth={onShowBoth} />
        ),
        confirm: present ? 'Remplacer' : 'Valider',
      });
      if (answer === null) return;
      const script = buildScript(parsed, choices, createUniqueName());
      await saveScript(
        page,
        keepProgress(present, pageSettings[page].state.get().settings.show, script) ?? script,
      );
      const pair = showsBoth && findLanguagePair(script.languages, listShownLanguages(settings));
      if (pair) void edit({ currentLang: pair[0], extras: { secondLang: pair[1] } });
      if (field.current) field.current.value = '';
      say(`Conduite chargée : ${formatCount(script.cues.length, 'réplique')}.`);
      goToList();
    } catch (error) {
      say(`Conduite non chargée : ${toSentenceEnd(describeError(error))}`, 'error');
    }
  }

  /** Copies through the field, because OBS's pages have no `navigator.clipboard`. */
  function copyAsTable(script: Script) {
    if (!field.current) return;
    field.current.value = writeTable(script);
    field.current.select();
    if (document.execCommand('copy')) say('Tableau copié : collez-le dans votre tableur.');
    else say('Le tableau est dans le champ : faites Ctrl+C.', 'warning');
  }

  async function remove() {
    const answer = await ask({
      title: `Supprimer la conduite de la page ${page} ?`,
      detail: (cue ?? lastCue) && <ProgressLost cue={cue} />,
      confirm: 'Supprimer',
    });
    if (answer === null) return;
    await saveScript(page, null).then(
      () => say('Conduite supprimée.'),
      (error) => say(`Conduite non supprimée : ${toSentenceEnd(describeError(error))}`, 'error'),
    );
  }

  return (
    <>
      <div className="field">
        <label htmlFor={id}>Texte de la conduite</label>
        <textarea
          id={id}
          ref={field}
          rows={present ? 3 : 12}
          spellCheck={false}
          onPaste={pasteTable}
          placeholder="Collez des lignes, un tableau (une colonne par langue), du SubRip ou du WebVTT. Vous l’enverrez à l’écran réplique par réplique."
        />
      </div>
      <div className="buttons">
        <button
          type="button"
          className="primary"
          onClick={() => load(() => parseScript(field.current?.value ?? '', offered))}
        >
          Charger la conduite
        </button>
        {tab === 'conduite' && (
          <FileButton
            accept=".txt,.srt,.vtt,.csv,.tsv"
            onFile={(file) => load(async () => parseScriptFile(await readFileBytes(file), offered))}
          />
        )}
        {present && (
          <button type="button" onClick={() => copyAsTable(present)}>
            Copier le tableau
          </button>
        )}
        {present && (
          <button type="button" onClick={remove}>
            Vider
          </button>
        )}
      </div>
      {!services.scripts.canPlay && (
        <p className="hint">
          Avec une API hébergée, la conduite reste dans ce navigateur. Seule la réplique en cours est envoyée,
          avec jusqu’à 5 s de retard, et il n’y a pas de lecture minutée.
        </p>
      )}
    </>
  );
}
