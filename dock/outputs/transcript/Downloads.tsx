import { type MouseEvent, useState } from 'react';
import { sameItems } from '../../../shared/base/lists';
import { isInsideObs } from '../../base/addresses';
import { capitalise, findLanguageName } from '../../base/wording';
import { CopyField } from '../../controls/CopyField';
import './downloads.css';

const FORMATS = { srt: 'SRT', vtt: 'WebVTT', txt: 'Texte' };

const KINDS = [
  {
    title: 'Tel que diffusé',
    aired: true,
    description: 'Ce qui est passé à l’antenne, au moment où c’est passé.',
  },
  {
    title: 'Transcription complète',
    aired: false,
    description: 'Tout ce qui s’est dit, à l’antenne ou non, sauf les lignes retirées.',
  },
];

type TranscriptFile = [lang: string, format: string, aired: boolean];

interface Props {
  languages: string[];
  /** Whether the session began before the server kept a record of what was aired. */
  predatesRecord?: boolean;
  buildUrl(...file: TranscriptFile): string;
}

/** The links to a session's files. OBS downloads nothing, so there a click puts the address in a field to copy. */
export function Downloads({ languages, predatesRecord, buildUrl }: Props) {
  const [chosen, setChosen] = useState<TranscriptFile>();
  const [first] = languages;
  if (!first) return null;
  const fileToCopy: TranscriptFile = chosen && languages.includes(chosen[0]) ? chosen : [first, 'srt', true];

  function choose(event: MouseEvent, ...file: TranscriptFile) {
    if (!isInsideObs()) return;
    event.preventDefault();
    setChosen(file);
  }

  return (
    <>
      {KINDS.map(({ title, aired, description }) => (
        <section className="stack" key={title} aria-label={title}>
          <p>
            <b>{title}</b>
            <br />
            <span className="hint">{description}</span>
          </p>
          {aired && predatesRecord && (
            <p className="hint" data-tone="warning">
              Cette séance a commencé avant la mise à jour : jusque-là, ce fichier a la transcription
              complète.
            </p>
          )}
          {languages.map((lang) => (
            <div className="row downloads" key={lang}>
              <span>{capitalise(findLanguageName(lang) ?? lang)}</span>
              {Object.entries(FORMATS).map(([format, label]) => (
                <a
                  key={format}
                  href={buildUrl(lang, format, aired)}
                  target="_blank"
                  rel="noreferrer"
                  download
                  aria-current={
                    (isInsideObs() && sameItems<unknown>(fileToCopy, [lang, format, aired])) || undefined
                  }
                  onClick={(event) => choose(event, lang, format, aired)}
                >
                  {label}
                </a>
              ))}
            </div>
          ))}
        </section>
      ))}
      {isInsideObs() && (
        <CopyField
          label="OBS ne télécharge rien : ouvrez cette adresse dans un navigateur."
          value={buildUrl(...fileToCopy)}
        />
      )}
    </>
  );
}
