import { useState } from 'react';
import { insideObs } from '../../base/addresses';
import { capitalised, knownLanguage, languageName } from '../../base/wording';
import { Select } from '../../controls/Choice';
import { CopyField } from '../../controls/CopyField';
import './downloads.css';

const FORMATS = { srt: 'SRT', vtt: 'WebVTT', txt: 'Texte' };

interface Props {
  languages: string[];
  address(lang: string, format: string): string;
}

export function Downloads({ languages, address }: Props) {
  const [chosen, setChosen] = useState('');
  const copied = languages.includes(chosen) ? chosen : languages[0];
  return (
    <>
      {languages.map((lang) => (
        <div className="row downloads" key={lang}>
          <span>{capitalised(knownLanguage(lang) ?? lang)}</span>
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
      {insideObs() && languages.length > 1 && (
        <Select
          name="transcriptLang"
          label="Adresse en"
          value={copied ?? ''}
          options={languages.map((lang) => [lang, languageName(lang)])}
          onChange={setChosen}
        />
      )}
      {insideObs() && copied && (
        <CopyField
          label="OBS ne télécharge rien : ouvrez cette adresse dans un navigateur."
          value={address(copied, 'srt')}
        />
      )}
    </>
  );
}
