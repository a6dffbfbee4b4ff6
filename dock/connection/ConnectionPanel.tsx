import { useState } from 'react';
import { isDiskAddress, locateFolder } from '../../shared/connection/address';
import { DEFAULT_TEXTS } from '../../shared/connection/resolve';
import { FILE_KINDS, type FileKind, fileNames } from '../../shared/pages';
import { CONNECTION_PANEL_ID } from '../addresses';
import { Checkbox } from '../controls/Choice';
import { Fold } from '../controls/Panel';
import { ObsPanel } from '../obs/ObsPanel';
import { useEditor } from '../state/context';
import { useSaved } from '../state/use-saved';
import { Diagnosis } from './Diagnosis';
import { KeyField } from './KeyField';
import './connection.css';

const FILE_LABELS = { current: 'Fichier de la ligne en cours', history: 'Fichier de l’historique' };

const checkFolder = (text: string) =>
  locateFolder(text, location.href) ? null : 'Cette adresse est invalide.';

function checkWebAddress(text: string): string | null {
  // Anything else would be read as a folder beside this page.
  const whole =
    /^(?:https?:\/\/|\/|localhost|[\w.-]+:\d|\d+\.\d+\.\d+\.\d+)/i.test(text) && !isDiskAddress(text);
  return whole ? checkFolder(text) : 'Il faut une adresse web, qui commence par http:// ou https://.';
}

function FileField({ kind }: { kind: FileKind }) {
  const { page, onAir } = useEditor();
  const { save, keyState } = useSaved();
  const name = `${kind}${page}` as const;
  const { fixed, value } = keyState(name);
  const usual = fileNames(page, onAir.currentLang)[kind];
  return (
    <div>
      <KeyField name={name} label={FILE_LABELS[kind]} placeholder={value === '' ? 'non lu' : usual} />
      {!fixed && (
        <Checkbox
          name={`${name}.unused`}
          label="Ne pas lire ce fichier"
          checked={value === ''}
          onChange={(unused) => save({}, { [name]: unused ? '' : undefined })}
        />
      )}
    </div>
  );
}

export function ConnectionPanel() {
  const { services, page } = useEditor();
  const { server, api } = services.connection;
  const { save } = useSaved();
  const [open, setOpen] = useState(false);
  return (
    <Fold title="Connexion" id={CONNECTION_PANEL_ID} onToggle={setOpen}>
      <Diagnosis open={open} />
      <h2 className="part">Textes de la page {page}</h2>
      <KeyField
        name="texts"
        label="Dossier des textes"
        placeholder={server ? `${server}texts/` : DEFAULT_TEXTS}
        check={checkFolder}
      />
      {FILE_KINDS.map((kind) => (
        <FileField key={`${kind}${page}`} kind={kind} />
      ))}
      <p className="hint">Un nom ou un chemin complet ; {'{lang}'} y est remplacé par la langue.</p>
      <h2 className="part">Liaison avec OBS (facultative)</h2>
      <ObsPanel visible={open} />
      <h2 className="part">Serveur ou API (facultatif)</h2>
      <KeyField name="server" label="Serveur Surtitre" placeholder="aucun" check={checkWebAddress} />
      {server && (
        <KeyField
          name="token"
          label="Jeton d’écriture"
          check={(text) => (/^[!-~]+$/.test(text) ? null : 'Un jeton n’a ni espace ni accent.')}
          apply={(value) => save({ token: value ? { address: server, value } : undefined })}
        />
      )}
      <KeyField name="api" label="API des réglages" placeholder={api ?? 'aucune'} check={checkWebAddress} />
    </Fold>
  );
}
