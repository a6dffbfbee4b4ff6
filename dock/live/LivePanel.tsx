import { useId, useState } from 'react';
import { createServerClient } from '../../shared/api/server-client';
import { causeOf } from '../../shared/failure';
import { PAGE_IDS } from '../../shared/pages';
import { COMMANDS } from '../../shared/show/commands';
import { Panel } from '../controls/Panel';
import { sampleLines } from '../preview/sample';
import { useEditor } from '../state/context';
import { ending } from '../wording';
import { clearPage } from './clear';

const DROPPED: Record<string, string> = {
  extras: '« extras » (position, défilement, rythme, silence, seconde langue)',
  show: '« show » (effacement, message, retard, glossaire)',
};

export function LivePanel() {
  const { services, page, drafts, loaded, settings, dropped, canUndo, run, ask, say } = useEditor();
  const { api, server, token } = services.connection;
  const source = services.sources.dock;
  const id = useId();
  const [message, setMessage] = useState('');

  async function clear() {
    const refusal = await clearPage(drafts[page], source, page);
    if (refusal) say(refusal, 'error');
  }

  async function newSession() {
    const transcript = server ? ' Une nouvelle transcription commence ; les précédentes restent.' : '';
    const detail = <p>Le texte et le message des deux pages quittent l’écran.{transcript}</p>;
    if ((await ask({ title: 'Commencer une nouvelle séance ?', detail })) === null) return;
    // The pages are cleared from here even with a server: this dock may read other files than it does.
    const refusals = await Promise.all([
      server &&
        createServerClient(server, token)
          .newTranscript()
          .then(
            () => null,
            (error) => `Nouvelle transcription non commencée : ${ending(causeOf(error))}`,
          ),
      ...PAGE_IDS.map((each) => clearPage(drafts[each], source, each, COMMANDS.reset)),
    ]);
    const refusal = refusals.find(Boolean);
    say(refusal || 'Nouvelle séance : les deux pages sont effacées.', refusal ? 'error' : 'good');
  }

  return (
    <Panel title="Direct" disabled={!loaded}>
      <div className="buttons">
        <button type="button" className="primary" onClick={clear}>
          Effacer
        </button>
        <button type="button" onClick={newSession}>
          Nouvelle séance
        </button>
      </div>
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
      <button type="button" disabled={!canUndo} title="Ctrl+Z" onClick={drafts[page].undo}>
        Annuler la modification
      </button>
      {api !== null && api !== server && (
        <p className="hint">Avec une API hébergée, ces commandes mettent jusqu’à 5 s à agir.</p>
      )}
      {dropped.map((group) => (
        <p key={group} className="hint" data-tone="error">
          Cette API ne conserve pas le champ {DROPPED[group]} : ces commandes restent sans effet.
        </p>
      ))}
    </Panel>
  );
}
