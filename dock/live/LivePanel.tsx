import { useId, useState } from 'react';
import { causeOf } from '../../shared/base/failure';
import { PAGE_IDS } from '../../shared/base/pages';
import { createServerClient } from '../../shared/link/api/server-client';
import { COMMANDS } from '../../shared/show/commands/commands';
import { ending } from '../base/wording';
import { once } from '../controls/once';
import { sampleLines } from '../preview/sample';
import { useEditor } from '../state/context';
import { clearPage, isUntouched } from './clear';

export function LivePanel() {
  const editor = useEditor();
  const { services, loaded, settings, undoLabel, run, undo, ask, say } = editor;
  const { server, token } = services.connection;
  const id = useId();
  const [message, setMessage] = useState('');

  async function newSession() {
    const transcript = server ? ' Une nouvelle transcription commence ; les précédentes restent.' : '';
    const detail = (
      <p>
        Le texte et le message des deux pages quittent l’écran, et leurs conduites reviennent au début.
        {transcript}
      </p>
    );
    if ((await ask({ title: 'Commencer une nouvelle séance ?', detail })) === null) return;
    // The pages are cleared from here even with a server: this dock may read other files than it does.
    const [failure, ...outcomes] = await Promise.all([
      server &&
        createServerClient(server, token)
          .newTranscript()
          .then(
            () => null,
            (error) => `Nouvelle transcription non commencée : ${ending(causeOf(error))}`,
          ),
      ...PAGE_IDS.map(async (page) =>
        (await isUntouched(editor, page)) ? 'saved' : clearPage(editor, page, COMMANDS.reset),
      ),
    ]);
    if (failure) say(failure, 'error');
    else if (outcomes.every((outcome) => outcome === 'saved'))
      say('Nouvelle séance : les deux pages sont effacées.');
  }

  return (
    <fieldset className="panel stack" disabled={!loaded}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (message.trim()) run(COMMANDS.message(message));
          else say('Écrivez d’abord le message.', 'warning');
        }}
      >
        <div className="row">
          <label htmlFor={id}>Message</label>
          <input
            id={id}
            type="text"
            name="show.message"
            autoComplete="off"
            value={message}
            onChange={({ target }) => setMessage(target.value)}
          />
        </div>
        <div className="buttons">
          <button type="submit">Afficher le message</button>
          <button
            type="button"
            onClick={() => run(COMMANDS.message(sampleLines(settings.currentLang).join('\n')))}
          >
            Texte d’exemple
          </button>
        </div>
      </form>
      <div className="buttons">
        <button type="button" onClick={newSession}>
          Nouvelle séance
        </button>
        <button
          type="button"
          disabled={!undoLabel}
          title="Ctrl+Z"
          aria-describedby={`${id}undo`}
          onClick={once(undo)}
        >
          Annuler la modification
        </button>
      </div>
      <p className="hint one-line" id={`${id}undo`}>
        {undoLabel ? `À annuler : ${undoLabel}` : 'Aucune modification à annuler.'}
      </p>
    </fieldset>
  );
}
