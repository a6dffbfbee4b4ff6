import { useId, useState } from 'react';
import { useValue } from '../../../shared/base/use-value';
import type { Sessions } from '../../../shared/link/api/server-client';
import { shownLanguages } from '../../../shared/show/take-back/clear';
import { dateTime, ending, languageName } from '../../base/wording';
import { Select } from '../../controls/Choice';
import { Panel } from '../../controls/Panel';
import { useEditor, useStored } from '../../state/context';
import { Downloads } from './Downloads';
import { useSessions } from './use-sessions';

const SECONDS = /^(?:[+-]?\d{1,4}(?:\.\d*)?)?$/;

type Option = [string, string];

/** The sessions that have ended with something in them. Their numbers are those of their files. */
const endedSessions = ({ sessions }: Sessions): Option[] =>
  sessions.flatMap(({ id, startedAt, languages }, index): Option[] =>
    index > 0 && (!languages || languages[1].length + languages[2].length > 0)
      ? [[id, `${dateTime(startedAt)} (nº ${sessions.length - index})`]]
      : [],
  );

export function TranscriptPanel() {
  const { services, page, tab, status } = useEditor();
  const notices = useValue(status)?.notices ?? [];
  const { onAir } = useStored();
  const { server } = services.connection;
  const id = useId();
  const [session, setSession] = useState('');
  const [startedAt, setStartedAt] = useState('');
  const [typed, setTyped] = useState('');
  const { all, failure } = useSessions(tab === 'sorties' ? server : null);
  if (!server)
    return (
      <Panel title="Fichiers de sous-titres">
        <p className="hint">
          Pour obtenir des fichiers de sous-titres, lancez le serveur (start-server.cmd).
        </p>
      </Panel>
    );

  const {
    languages,
    predatesRecord,
    recordings = [],
  } = all?.sessions.find((each) => each.id === session) ?? all?.current ?? {};
  const recording = recordings.findIndex((each) => each.startedAt === startedAt) + 1;
  const offset = typed.replace(',', '.').replace('−', '-').replace(/[\ss]/g, '');
  const isValid = SECONDS.test(offset);
  const shown = session && languages ? [] : shownLanguages(onAir);
  const recorded = languages?.[page] ?? shown;
  const chosen = {
    ...(session && { session }),
    ...(recording > 0 && { recording: String(recording) }),
    ...(Number(offset) && { offset: String(Number(offset)) }),
  };

  return (
    <Panel title="Fichiers de sous-titres" id="transcription">
      <Select
        name="session"
        label="Séance"
        value={session}
        options={[['', 'En cours'], ...(all ? endedSessions(all) : [])]}
        onChange={setSession}
      />
      {recordings.length > 0 && (
        <Select
          name="recording"
          label="Calée sur"
          value={String(recording)}
          options={[
            ['0', 'Toute la séance'],
            ...recordings.map(
              ({ name, startedAt }, index): Option => [
                String(index + 1),
                `Vidéo ${index + 1} : ${name || dateTime(startedAt)}`,
              ],
            ),
          ]}
          onChange={(number) => setStartedAt(recordings[Number(number) - 1]?.startedAt ?? '')}
        />
      )}
      {all?.splitsUnseen && (
        <p className="hint" data-tone="warning">
          OBS découpe ses enregistrements sans le signaler : les sous-titres seront calés sur le premier
          fichier. Passez à OBS 30.2, ou décochez le fractionnement dans Paramètres › Sortie.
        </p>
      )}
      <div className="row">
        <label htmlFor={id}>Décalage (s)</label>
        <input
          id={id}
          type="text"
          name="offset"
          autoComplete="off"
          placeholder="0"
          title="-2 avance les sous-titres de 2 s"
          aria-invalid={!isValid}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </div>
      {isValid ? (
        <Downloads
          languages={[...new Set([...shown, ...recorded])]}
          predatesRecord={predatesRecord}
          address={(lang, format, aired) =>
            `${server}transcript?${new URLSearchParams({ page: String(page), lang, format, ...chosen, ...(aired && { aired: '1' }) })}`
          }
        />
      ) : (
        <p data-tone="error">Le décalage est un nombre de secondes, comme -1,5.</p>
      )}
      {shown
        .filter((lang) => !recorded.includes(lang))
        .map((lang) => (
          <p key={lang} className="hint" data-tone="warning">
            Rien n’est enregistré en {languageName(lang)} dans cette séance.
          </p>
        ))}
      {shown.length + recorded.length === 0 && (
        <p className="hint">Cette séance n’a de texte que sur l’autre page.</p>
      )}
      {notices.map((notice) => (
        <p key={notice} className="hint" data-tone="warning">
          {notice}
        </p>
      ))}
      {failure && <p data-tone="error">Séances non chargées : {ending(failure)}</p>}
    </Panel>
  );
}
