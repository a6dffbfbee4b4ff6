import { useId, useState } from 'react';
import { useValue } from '../../../shared/base/use-value';
import type { Sessions } from '../../../shared/link/api/server-client';
import { listShownLanguages } from '../../../shared/show/take-back/make-clear';
import { describeLanguage, formatDateTime, toSentenceEnd } from '../../base/wording';
import { Select } from '../../controls/Choice';
import { Panel } from '../../controls/Panel';
import { useEditor, usePageState } from '../../state/context';
import { Downloads } from './Downloads';
import { useSessions } from './use-sessions';

const SECONDS = /^(?:[+-]?\d{1,4}(?:\.\d*)?)?$/;

type Option = [string, string];

/** The sessions that have ended with some text, under their files' numbers. The first of the list is the current one. */
function listEndedSessions({ sessions }: Sessions): Option[] {
  return sessions.flatMap(({ id, startedAt, languages }, index): Option[] => {
    const isEmpty = languages && languages[1].length + languages[2].length === 0;
    if (index === 0 || isEmpty) return [];
    return [[id, `${formatDateTime(startedAt)} (nº ${sessions.length - index})`]];
  });
}

export function TranscriptPanel() {
  const { services, page, tab, status } = useEditor();
  const notices = useValue(status)?.notices ?? [];
  const { onAir } = usePageState();
  const { server } = services.connection;
  const id = useId();
  const [session, setSession] = useState('');
  const [recordingStart, setRecordingStart] = useState('');
  const [typedOffset, setTypedOffset] = useState('');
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
  // Recordings are numbered from 1, and 0 is the whole session.
  const recording = recordings.findIndex((each) => each.startedAt === recordingStart) + 1;
  const offset = typedOffset.replace(',', '.').replace('−', '-').replace(/[\ss]/g, '');
  const isOffsetValid = SECONDS.test(offset);
  // The current session also offers the languages on air, though they may have no text yet.
  const shown = session && languages ? [] : listShownLanguages(onAir);
  const recorded = languages?.[page] ?? shown;
  const options = {
    ...(session && { session }),
    ...(recording > 0 && { recording: String(recording) }),
    ...(Number(offset) && { offset: String(Number(offset)) }),
  };

  function buildUrl(lang: string, format: string, aired: boolean) {
    const query = { page: String(page), lang, format, ...options, ...(aired && { aired: '1' }) };
    return `${server}transcript?${new URLSearchParams(query)}`;
  }

  return (
    <Panel title="Fichiers de sous-titres" id="transcription">
      <Select
        name="session"
        label="Séance"
        value={session}
        options={[['', 'En cours'], ...(all ? listEndedSessions(all) : [])]}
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
                `Vidéo ${index + 1} : ${name || formatDateTime(startedAt)}`,
              ],
            ),
          ]}
          onChange={(number) => setRecordingStart(recordings[Number(number) - 1]?.startedAt ?? '')}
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
          aria-invalid={!isOffsetValid}
          value={typedOffset}
          onChange={({ target }) => setTypedOffset(target.value)}
        />
      </div>
      {isOffsetValid ? (
        <Downloads
          languages={[...new Set([...shown, ...recorded])]}
          predatesRecord={predatesRecord}
          buildUrl={buildUrl}
        />
      ) : (
        <p data-tone="error">Le décalage est un nombre de secondes, comme -1,5.</p>
      )}
      {shown
        .filter((lang) => !recorded.includes(lang))
        .map((lang) => (
          <p key={lang} className="hint" data-tone="warning">
            Rien n’est enregistré en {describeLanguage(lang)} dans cette séance.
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
      {failure && <p data-tone="error">Séances non chargées : {toSentenceEnd(failure)}</p>}
    </Panel>
  );
}
