import { FILE_KINDS, type FileKind, resolveFileNames } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import { describeUrl, unquote } from '../../shared/link/connection/address';
import { DEFAULT_TEXTS } from '../../shared/link/connection/resolve';
import { Checkbox } from '../controls/Choice';
import { Fold } from '../controls/Panel';
import { useEditor, usePageState } from '../state/context';
import { useSavedConnection } from '../state/use-saved-connection';
import { fitsInSettings, useSource } from '../state/use-source';
import type { PresetList } from '../style/presets/use-preset-list';
import { checkFolder, checkPathIsWhole, checkWebAddress, extractToken } from './address-checks';
import { CaptionerFold } from './CaptionerFold';
import { Checklist } from './checklist/Checklist';
import { KeyField } from './KeyField';
import { ObsFold } from './obs/ObsFold';
import { TransferPanel } from './transfer/TransferPanel';
import './connection.css';

const FILE_LABELS = { current: 'Fichier de la ligne en cours', history: 'Fichier de l’historique' };

const STAYS_HERE =
  'Cette adresse reste dans ce navigateur : une source ouverte ailleurs ne la connaît pas. Mettez-la dans config.js.';
const SERVERS_FOLDER =
  'Sur le disque du serveur. Pour en changer, donnez « texts » dans config.js (ou --texts), et relancez-le.';

function FileField({ kind }: { kind: FileKind }) {
  const { services, page, loaded } = useEditor();
  const { onAir } = usePageState();
  const { choose, chosen } = useSource();
  const name = `${kind}${page}` as const;
  const { fixed } = useSavedConnection().keyState(name);
  const value = chosen(kind);
  const staysHere = !fixed && value && !fitsInSettings(kind, value) && services.connection.api !== null;
  return (
    <fieldset className="stack" disabled={!loaded}>
      <KeyField
        name={name}
        label={FILE_LABELS[kind]}
        help="Un nom ou un chemin complet ; {lang} y est remplacé par la langue."
        value={value ?? ''}
        placeholder={value === '' ? 'non lu' : resolveFileNames(page, onAir.currentLang)[kind]}
        note={staysHere ? STAYS_HERE : undefined}
        check={checkPathIsWhole}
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

/** The folder of texts on the server's disk, if that is the one which the dock reads. */
function useServerFolder(): string | undefined {
  const { services, status } = useEditor();
  const { server, texts } = services.connection;
  const folder = useValue(status)?.folder;
  return texts === `${server}texts/` ? folder : undefined;
}

function FolderField() {
  const { server, chosen } = useEditor().services.connection;
  const serverFolder = useServerFolder();
  const isFixed = chosen.texts?.level !== 'panel';
  return (
    <KeyField
      name="texts"
      label="Dossier des textes"
      value={isFixed ? serverFolder : undefined}
      placeholder={serverFolder ?? (server ? `${server}texts/` : DEFAULT_TEXTS)}
      note={serverFolder && SERVERS_FOLDER}
      check={checkFolder}
    />
  );
}

function TextsFold() {
  const { services, page } = useEditor();
  const { onAir } = usePageState();
  const serverFolder = useServerFolder();
  const origin = onAir.show.source?.obsSource ?? (serverFolder || describeUrl(services.connection.texts));
  return (
    <Fold title="Textes" note={origin.split(/[\\/]/).filter(Boolean).pop()}>
      <FolderField />
      {FILE_KINDS.map((kind) => (
        <FileField key={`${kind}${page}`} kind={kind} />
      ))}
    </Fold>
  );
}

function ServerFold() {
  const { server, api, chosen } = useEditor().services.connection;
  const { save } = useSavedConnection();
  // A server points the pages that it serves at itself, whether or not there is a config.js.
  const ownServerProps =
    server && chosen.server?.value === './'
      ? { value: server, note: 'Le serveur qui fournit cette page.' }
      : {};
  // A token that is typed here overrides the one that is in the dock's URL now.
  const replaces = new URLSearchParams(location.search).get('token') ?? undefined;
  return (
    <Fold title="Serveur ou API" note={(server ?? api)?.split('/')[2] ?? 'aucun'}>
      <KeyField
        name="server"
        label="Serveur Surtitre"
        placeholder="aucun"
        {...ownServerProps}
        check={checkWebAddress}
      />
      {server && (
        <KeyField
          name="token"
          label="Jeton d’écriture"
          placeholder="le jeton, ou tout le lien"
          check={(text) =>
            extractToken(text) ? null : 'Collez le jeton, ou le lien qui contient « token= ».'
          }
          apply={(text) => {
            const value = extractToken(text);
            save({ token: value ? { address: server, value, replaces } : undefined });
          }}
        />
      )}
      <KeyField
        name="api"
        label="API des réglages"
        placeholder={api ?? 'aucune'}
        {...(api === server && ownServerProps)}
        check={checkWebAddress}
      />
    </Fold>
  );
}

export function ConnectionTab({ presets }: { presets: PresetList }) {
  return (
    <div className="stack">
      <Checklist />
      <TextsFold />
      <CaptionerFold />
      <ObsFold />
      <ServerFold />
      <TransferPanel list={presets} />
    </div>
  );
}
