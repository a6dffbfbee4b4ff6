import { type ClipboardEvent, useId, useRef } from 'react';
import { causeOf } from '../../shared/base/failure';
import { LIMITS } from '../../shared/base/limits';
import { uniqueName } from '../../shared/base/unique-name';
import { type Script, TOO_HEAVY } from '../../shared/settings/script';
import { shownLanguages } from '../../shared/show/take-back/clear';
import { count, ending } from '../base/wording';
import { FileButton } from '../controls/FileButton';
import { useEditor } from '../state/context';
import { useLanguages } from '../state/use-languages';
import { focusCues } from './focus';
import { readHtmlTable } from './read/clipboard';
import { findPair, firstChoices, scriptOf } from './read/languages';
import { readScript, readScriptFile } from './read/read';
import type { Reading } from './read/reading';
import { writeTable } from './read/table-text';
import { keepPlace } from './replace';
import { PlaceLost, Summary } from './Summary';
import { useSaveScript } from './use-script';

async function bytesOf(file: File) {
  // UTF-16 takes twice the room.
  if (file.size > 2 * LIMITS.scriptBytes) throw new Error(TOO_HEAVY);
  return new Uint8Array(await file.arrayBuffer());
}

/** The keys must work at once. The list is drawn a moment after it is stored. */
function goToList() {
  requestAnimationFrame(() => {
    document.getElementById('loader')?.removeAttribute('open');
    focusCues();
  });
}

function pasteTable(event: ClipboardEvent<HTMLTextAreaElement>) {
  const table = readHtmlTable(event.clipboardData.getData('text/html'));
  if (table === null) return;
  const field = event.currentTarget;
  event.preventDefault();
  field.setRangeText(table, field.selectionStart, field.selectionEnd, 'end');
}

export function Loader({ present }: { present?: Script | null }) {
  const { services, drafts, page, tab, settings, edit, ask, say } = useEditor();
  const saveScript = useSaveScript();
  const id = useId();
  // Not state: megabytes would be compared at each word of the live text.
  const field = useRef<HTMLTextAreaElement>(null);
  const offered = useLanguages().map(([lang]) => lang);

  const { cue, lastCue } = settings.show;

  async function load(read: () => Reading | Promise<Reading>) {
    try {
      const reading = await read();
      let choices = firstChoices(reading, [...new Set([...shownLanguages(settings), ...offered])]);
      scriptOf(reading, choices, '');
      const onChange = (next: typeof choices) => {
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
        detail: <Summary reading={reading} first={choices} onChange={onChange} onShowBoth={onShowBoth} />,
        confirm: present ? 'Remplacer' : 'Valider',
      });
      if (answer === null) return;
      const script = scriptOf(reading, choices, uniqueName());
      await saveScript(page, keepPlace(present, drafts[page].state.get().settings.show, script) ?? script);
      const pair = showsBoth && findPair(script.languages, shownLanguages(settings));
      if (pair) void edit({ currentLang: pair[0], extras: { secondLang: pair[1] } });
      if (field.current) field.current.value = '';
      say(`Conduite chargée : ${count(script.cues.length, 'réplique')}.`);
      goToList();
    } catch (error) {
      say(`Conduite non chargée : ${ending(causeOf(error))}`, 'error');
    }
  }

  /** OBS's pages have no `navigator.clipboard`. */
  function copy(script: Script) {
    if (!field.current) return;
    field.current.value = writeTable(script);
    field.current.select();
    if (document.execCommand('copy')) say('Tableau copié : collez-le dans votre tableur.');
    else say('Le tableau est dans le champ : faites Ctrl+C.', 'warning');
  }

  async function remove() {
    if (
      (await ask({
        title: `Supprimer la conduite de la page ${page} ?`,
        detail: (cue ?? lastCue) && <PlaceLost cue={cue} />,
        confirm: 'Supprimer',
      })) === null
    )
      return;
    await saveScript(page, null).then(
      () => say('Conduite supprimée.'),
      (error) => say(`Conduite non supprimée : ${ending(causeOf(error))}`, 'error'),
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
          onClick={() => load(() => readScript(field.current?.value ?? '', offered))}
        >
          Charger la conduite
        </button>
        {tab === 'conduite' && (
          <FileButton
            accept=".txt,.srt,.vtt,.csv,.tsv"
            onFile={(file) => load(async () => readScriptFile(await bytesOf(file), offered))}
          />
        )}
        {present && (
          <button type="button" onClick={() => copy(present)}>
            Copier le tableau
          </button>
        )}
        {present && (
          <button type="button" onClick={remove}>
            Vider
          </button>
        )}
      </div>
      {!services.scripts.plays && (
        <p className="hint">
          Avec une API hébergée, la conduite reste dans ce navigateur. Seule la réplique en cours est envoyée,
          avec jusqu’à 5 s de retard, et il n’y a pas de lecture minutée.
        </p>
      )}
    </>
  );
}
