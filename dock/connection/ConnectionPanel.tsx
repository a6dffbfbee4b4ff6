import { useState } from 'react';
import { FILE_KINDS, type FileKind, fileNames } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { unquote } from '../../shared/link/connection/address';
import { DEFAULT_TEXTS } from '../../shared/link/connection/resolve';
import { Checkbox } from '../controls/Choice';
import { Fold } from '../controls/Panel';
import { useEditor } from '../state/context';
import { useSaved } from '../state/use-saved';
import { canTravel, useSource } from '../state/use-source';
import { checkFolder, checkWebAddress, checkWhole } from './checks';
import { Diagnosis } from './Diagnosis';
import { KeyField } from './KeyField';
import { ObsPanel } from './obs/ObsPanel';
import './connection.css';

const FILE_LABELS = { current: 'Fichier de la ligne en cours', history: 'Fichier de l’historique' };

const STAYS_HERE =
  'Cette adresse reste dans ce navigateur : une source ouverte ailleurs ne la connaît pas. Mettez-la dans config.js.';
const SERVERS_FOLDER =
  'Sur le disque du serveur. Pour en changer, donnez « texts » dans config.js (ou --texts), et relancez-le.';

function FileField({ kind }: { kind: FileKind }) {
  const { services, page, loaded, onAir } = useEditor();
  const { choose, chosen } = useSource();
  const name = `${kind}${page}` as const;
  const { fixed } = useSaved().keyState(name);
  const value = chosen(kind);
  const staysHere = !fixed && value && !canTravel(kind, value) && services.connection.api !== null;
  return (
    <fieldset className="stack" disabled={!loaded}>
      <KeyField
        name={name}
        label={FILE_LABELS[kind]}
        value={value ?? ''}
        placeholder={value === '' ? 'non lu' : fileNames(page, onAir.currentLang)[kind]}
        note={staysHere ? STAYS_HERE : undefined}
        check={checkWhole}
        apply={(text) => choose({ [kind]: unquote(text) || undefined })}
      />
      {!fixed && (
        <Checkbox
          name={`${name}.unused`}
          label="Ne pas lire ce fichier"
          checked={value === ''}
          onChange={(unused) => choose({ [kind]: unused ? '' : undefined })}
        />
      )}
    </fieldset>
  );
}

function FolderField() {
  const { services, status } = useEditor();
  const { server, texts, chosen } = services.connection;
  const folder = useValue(status)?.folder;
  const onServer = texts === `${server}texts/` ? folder : undefined;
  const isFixed = chosen.texts?.level !== 'panel';
  return (
    <KeyField
      name="texts"
      label="Dossier des textes"
      value={isFixed ? onServer : undefined}
      placeholder={onServer ?? (server ? `${server}texts/` : DEFAULT_TEXTS)}
      note={onServer && SERVERS_FOLDER}
      check={checkFolder}
    />
  );
}

export function ConnectionPanel() {
  const { services, page } = useEditor();
  const { server, api, chosen } = services.connection;
  const { save } = useSaved();
  const [open, setOpen] = useState(false);
  // A server points the pages that it serves at itself, whether or not there is a config.js.
  const own =
    server && chosen.server?.value === './'
      ? { value: server, note: 'Le serveur qui fournit cette page.' }
      : {};
  const replaces = new URLSearchParams(location.search).get('token') ?? undefined;
  return (
    <Fold title="Connexion" id="connexion" onToggle={setOpen}>
      <Diagnosis />
      <h2 className="part">Textes de la page {page}</h2>
      <FolderField />
      {FILE_KINDS.map((kind) => (
        <FileField key={`${kind}${page}`} kind={kind} />
      ))}
      <p className="hint">Un nom ou un chemin complet ; {'{lang}'} y est remplacé par la langue.</p>
      <h2 className="part">Liaison avec OBS (facultative)</h2>
      <ObsPanel visible={open} />
      <h2 className="part">Serveur ou API (facultatif)</h2>
      <KeyField name="server" label="Serveur Surtitre" placeholder="aucun" {...own} check={checkWebAddress} />
      {server && (
        <KeyField
          name="token"
          label="Jeton d’écriture"
          check={(text) => (/^[!-~]+$/.test(text) ? null : 'Un jeton n’a ni espace ni accent.')}
          apply={(value) => save({ token: value ? { address: server, value, replaces } : undefined })}
        />
      )}
      <KeyField
        name="api"
        label="API des réglages"
        placeholder={api ?? 'aucune'}
        {...(api === server && own)}
        check={checkWebAddress}
      />
    </Fold>
  );
}
