// The address to give to a captioner, in place of Zoom's or YouTube's.
import { useState } from 'react';
import { useValue } from '../../shared/base/use-value';
import { CAPTIONER_PATH } from '../../shared/link/push/protocol';
import { Select } from '../controls/Choice';
import { CopyField } from '../controls/CopyField';
import { Fold } from '../controls/Panel';
import { useEditor, usePageState } from '../state/context';
import { UnreadNotice } from './UnreadNotice';

const THIS_PC_ONLY = 'Elle ne vaut que sur ce PC. Pour un autre, lancez le serveur avec --host 0.0.0.0.';
const NO_TOKEN = 'Si le serveur affiche un jeton, ouvrez le dock par son lien : l’adresse le contiendra.';

export function CaptionerFold() {
  const { services, page, status } = useEditor();
  const { server, token } = services.connection;
  const { currentLang: lang } = usePageState().onAir;
  const networks = useValue(status)?.audience?.addresses ?? [];
  const [chosen, setChosen] = useState('');
  if (!server) return null;

  const base = networks.find((each) => each === chosen) ?? networks[0] ?? server;
  const query = new URLSearchParams({ page: String(page), lang, ...(token && { token }) });
  const tokenCaveat = token ? '' : NO_TOKEN;
  const caveat = networks.length === 0 ? THIS_PC_ONLY : tokenCaveat;
  return (
    <Fold title="Sous-titreur">
      <UnreadNotice />
      {networks.length > 1 && (
        <Select
          label="Réseau"
          value={base}
          options={networks.map((each) => [each, new URL(each).host])}
          onChange={setChosen}
        />
      )}
      <CopyField label="Adresse pour le sous-titreur" value={`${new URL(CAPTIONER_PATH, base)}?${query}`} />
      <p className="hint">
        Il la colle dans son logiciel, à la place de celle de Zoom ou de YouTube. {caveat}
      </p>
    </Fold>
  );
}
