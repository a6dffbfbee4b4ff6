import { useEffect, useState } from 'react';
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

const CHECK_MS = 3000;

/** Says that a transcript is empty, for as long as it is. Only its first bytes are read. */
function EmptyWarning({ url, lang }: { url: string; lang: string }) {
  const [empty, setEmpty] = useState(false);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = new AbortController();
    async function check() {
      const response = await fetch(url, { signal: stop.signal, cache: 'no-store' });
      const done = response.ok && (await response.body?.getReader().read())?.done === true;
      setEmpty(done);
      if (done) timer = setTimeout(start, CHECK_MS);
      else stop.abort();
    }
    // A server that is away has a notice of its own.
    const start = () => void check().catch(() => {});
    start();
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [url]);
  return (
    empty && (
      <p className="hint" data-tone="warning">
        Rien n’est enregistré en {languageName(lang)} dans cette séance.
      </p>
    )
  );
}

export function TranscriptPanel() {
  const { services, page, onAir, say } = useEditor();
  const { server } = services.connection;
  const [sessions, setSessions] = useState<Session[]>([]);
  const [session, setSession] = useState('');
  const [open, setOpen] = useState(false);
  if (!server) return null;

  const client = createServerClient(server);
  function onToggle(opened: boolean) {
    setOpen(opened);
    if (opened)
      client
        .sessions()
        .then(setSessions, (error) => say(`Séances non chargées : ${ending(causeOf(error))}`, 'error'));
  }
  const earlier = sessions.slice(1).map(({ id, startedAt }): [string, string] => [id, dateTime(startedAt)]);
  const address = (lang: string, format: string) =>
    `${server}transcript?${new URLSearchParams({ page: String(page), lang, format, ...(session && { session }) })}`;

  return (
    <Fold title="Transcription" id="transcription" onToggle={onToggle}>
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
      {open &&
        shownLanguages(onAir).map((lang) => (
          <EmptyWarning key={lang} url={address(lang, 'txt')} lang={lang} />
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
