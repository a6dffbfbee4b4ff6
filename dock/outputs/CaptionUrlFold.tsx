// Sends the page's aired text to a YouTube or Zoom caption address. The server keeps the address, and never gives it back.
import { type FormEvent, useId, useState } from 'react';
import { describeError } from '../../shared/base/failure';
import { useValue } from '../../shared/base/use-value';
import { createServerClient } from '../../shared/link/api/server-client';
import type { CaptionUrlState } from '../../shared/link/push/protocol';
import { capitalise, toSentenceEnd } from '../base/wording';
import { Select } from '../controls/Choice';
import { ignoreDoubleClick } from '../controls/double-click';
import { Fold } from '../controls/Panel';
import { describeAnswer } from '../state/caption-wording';
import { useEditor, usePageState } from '../state/context';
import { useLanguages } from '../state/use-languages';

function LastAnswer({ service, answer }: CaptionUrlState) {
  if (!answer) return <p className="hint">En attente de la réponse de {service}…</p>;
  return <p data-tone={answer.isAccepted ? 'good' : 'warning'}>{describeAnswer(service, answer)}</p>;
}

function CaptionUrlForm({ server, state }: { server: string; state: CaptionUrlState | undefined }) {
  const { services, page, ask } = useEditor();
  const { currentLang } = usePageState().onAir;
  const id = useId();
  const [address, setAddress] = useState('');
  const [refusal, setRefusal] = useState('');
  const [chosenLang, setChosenLang] = useState<string>();
  const client = createServerClient(server, services.connection.token);
  const lang = state?.lang ?? chosenLang ?? currentLang;

  const showOutcome = (request: Promise<unknown>) =>
    request.then(
      () => {
        setRefusal('');
        setAddress('');
      },
      (error) => setRefusal(capitalise(toSentenceEnd(describeError(error)))),
    );

  function start(event: FormEvent) {
    event.preventDefault();
    void showOutcome(client.setCaptionUrl(page, lang, address));
  }

  function changeLanguage(next: string) {
    if (state) void showOutcome(client.setCaptionUrl(page, next));
    else setChosenLang(next);
  }

  async function stop() {
    const detail = <p>Pour le reprendre, il faudra recoller l’adresse.</p>;
    if ((await ask({ title: `Arrêter l’envoi à ${state?.service} ?`, detail })) !== null)
      await showOutcome(client.dropCaptionUrl(page));
  }

  return (
    <form className="stack" onSubmit={start}>
      {state ? (
        <LastAnswer {...state} />
      ) : (
        <div
          className="field"
          title="YouTube : l’URL d’ingestion des sous-titres. Zoom : le jeton d’API des sous-titres."
        >
          <label htmlFor={id}>Adresse de sous-titrage</label>
          <input
            id={id}
            type="password"
            autoComplete="off"
            placeholder="donnée par YouTube ou Zoom"
            value={address}
            onChange={({ target }) => setAddress(target.value)}
          />
        </div>
      )}
      {refusal && (
        <p role="alert" data-tone="error">
          {refusal}
        </p>
      )}
      <Select
        name="captionLang"
        label="Texte en"
        options={useLanguages()}
        value={lang}
        onChange={changeLanguage}
      />
      {state ? (
        <button key="stop" type="button" onClick={ignoreDoubleClick(stop)}>
          Arrêter l’envoi
        </button>
      ) : (
        <button key="start" type="submit" disabled={!address.trim()}>
          Envoyer les sous-titres
        </button>
      )}
    </form>
  );
}

export function CaptionUrlFold() {
  const { services, page, status } = useEditor();
  const { server, api } = services.connection;
  const serverStatus = useValue(status);
  const state = serverStatus?.captionUrls?.[page];
  if (!server || api !== server) return null;
  const note = state && (state.answer?.isAccepted === false ? 'en échec' : state.service);
  return (
    <Fold title="Vers YouTube ou Zoom" note={note}>
      {serverStatus ? (
        <CaptionUrlForm key={page} server={server} state={state} />
      ) : (
        <p className="hint">Le serveur ne répond pas.</p>
      )}
    </Fold>
  );
}
