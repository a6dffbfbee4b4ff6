import { type MouseEvent, useState } from 'react';
import { sameItems } from '../../../shared/base/lists';
import { insideObs } from '../../base/addresses';
import { capitalised, knownLanguage } from '../../base/wording';
import { CopyField } from '../../controls/CopyField';
import './downloads.css';

const FORMATS = { srt: 'SRT', vtt: 'WebVTT', txt: 'Texte' };

const KINDS = [
  { title: 'Tel que diffusé', aired: true, holds: 'Ce qui est passé à l’antenne, au moment où c’est passé.' },
  {
    title: 'Transcription complète',
    aired: false,
    holds: 'Tout ce qui s’est dit, à l’antenne ou non, sauf les lignes retirées.',
  },
];

type File = [lang: string, format: string, aired: boolean];

interface Props {
  languages: string[];
  /** Set for a session of an earlier release. */
  predatesRecord?: boolean;
  address(...file: File): string;
}

/** OBS downloads nothing: there, a link puts its address in a field to copy from. */
export function Downloads({ languages, predatesRecord, address }: Props) {
  const [chosen, setChosen] = useState<File>();
  const [first] = languages;
  if (!first) return null;
  const copied: File = chosen && languages.includes(chosen[0]) ? chosen : [first, 'srt', true];

  function choose(event: MouseEvent, ...file: File) {
    if (!insideObs()) return;
    event.preventDefault();
    setChosen(file);
  }

  return (
    <>
      {KINDS.map(({ title, aired, holds }) => (
        <section className="stack" key={title} aria-label={title}>
          <p>
            <b>{title}</b>
            <br />
            <span className="hint">{holds}</span>
          </p>
          {aired && predatesRecord && (
            <p className="hint" data-tone="warning">
              Cette séance a commencé avant la mise à jour : jusque-là, ce fichier a la transcription
              complète.
            </p>
          )}
          {languages.map((lang) => (
            <div className="row downloads" key={lang}>
              <span>{capitalised(knownLanguage(lang) ?? lang)}</span>
              {Object.entries(FORMATS).map(([format, label]) => (
                <a
                  key={format}
                  href={address(lang, format, aired)}
                  target="_blank"
                  rel="noreferrer"
                  download
                  aria-current={
                    (insideObs() && sameItems<unknown>(copied, [lang, format, aired])) || undefined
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
      {insideObs() && (
        <CopyField
          label="OBS ne télécharge rien : ouvrez cette adresse dans un navigateur."
          value={address(...copied)}
        />
      )}
    </>
  );
}
