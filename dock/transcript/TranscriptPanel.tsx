import { useState } from 'react';
import { createServerClient, type Session } from '../../shared/api/server-client';
import { causeOf } from '../../shared/failure';
import { shownLanguages } from '../../shared/show/clear';
import { insideObs } from '../addresses';
import { Select } from '../controls/Choice';
import { CopyField } from '../controls/CopyField';
import { Fold } from '../controls/Panel';
import { useEditor } from '../state/context';
import { dateTime, ending, languageName } from '../wording';

const FORMATS = { srt: 'SRT', vtt: 'WebVTT', txt: 'Texte' };

export function TranscriptPanel() {
  const { services, page, onAir, say } = useEditor();
  const { server } = services.connection;
  const [sessions, setSessions] = useState<Session[]>([]);
  const [session, setSession] = useState('');
  if (!server) return null;

  const list = (open: boolean) =>
    open &&
    createServerClient(server)
      .sessions()
      .then(setSessions, (error) => say(`Séances non chargées : ${ending(causeOf(error))}`, 'error'));
  const earlier = sessions.slice(1).map(({ id, startedAt }): [string, string] => [id, dateTime(startedAt)]);
  const address = (lang: string, format: string) =>
    `${server}transcript?${new URLSearchParams({ page: String(page), lang, format, ...(session && { session }) })}`;

  return (
    <Fold title="Transcription" onToggle={list}>
      <Select
        name="session"
        label="Séance"
        value={session}
        options={[['', 'En cours'], ...earlier]}
        onChange={setSession}
      />
      {shownLanguages(onAir).map((lang) => (
        <div className="row" key={lang}>
          <span>{languageName(lang)}</span>
          {Object.entries(FORMATS).map(([format, label]) => (
            <a
              key={format}
              href={address(lang, format)}
              target="_blank"
              rel="noreferrer"
              download={!insideObs() || undefined}
            >
              {label}
            </a>
          ))}
        </div>
      ))}
      {insideObs() && (
        <CopyField
          label="OBS ne télécharge rien : ouvrez cette adresse dans un navigateur."
          value={address(onAir.currentLang, 'srt')}
        />
      )}
    </Fold>
  );
}
