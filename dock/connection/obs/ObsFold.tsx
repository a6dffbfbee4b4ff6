import { useEffect, useId, useState } from 'react';
import { useValue } from '../../../shared/base/use-value';
import { locateObs } from '../../../shared/link/connection/address';
import { DEFAULT_OBS } from '../../../shared/link/connection/resolve';
import { OBS_STATES } from '../../../shared/link/obs/link';
import { dateTime, ending } from '../../base/wording';
import { Select } from '../../controls/Choice';
import { Fold } from '../../controls/Panel';
import { useEditor } from '../../state/context';
import { useAir } from '../../state/use-air';
import { useSaved } from '../../state/use-saved';
import { useSource } from '../../state/use-source';
import type { BackupState } from './backup';
import { listTextSources } from './scene';
import { useAddToScene, useObs } from './use-obs';

const LIST_EVERY_MS = 2000;

function describeBackup(backup: BackupState): string | null {
  if (backup.kind === 'saved')
    return `Réglages et presets sauvegardés dans OBS le ${dateTime(backup.savedAt)}.`;
  if (backup.kind === 'failed') return `Sauvegarde dans OBS impossible : ${ending(backup.cause)}`;
  if (backup.kind === 'newer')
    return 'La sauvegarde d’OBS vient d’une version plus récente de Surtitre : elle reste intacte.';
  return backup.kind === 'foreign' ? 'Sauvegarde suspendue : OBS en garde une autre.' : null;
}

function LinkForm() {
  const { services, status } = useEditor();
  const { connection } = services;
  const served = useValue(status)?.obs;
  const untold = () => (connection.server ? Date.now() : undefined);
  const { obs, state } = useObs();
  const { save, keyState } = useSaved();
  const id = useId();
  const { fixed, value: savedAddress = DEFAULT_OBS } = keyState('obs');
  const [typed, setTyped] = useState<{ address?: string; password?: string }>({});
  const address = typed.address ?? savedAddress;
  const url = locateObs(address.trim() || DEFAULT_OBS);
  // The saved password is for the saved address, and goes to no other.
  const password = typed.password ?? (url === connection.obs ? connection.obsPassword : undefined) ?? '';

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const obsPassword = url && password ? { address: url, value: password } : undefined;
        save(
          { obsWanted: true, obsUntold: untold(), obsPassword },
          fixed ? {} : { obs: address.trim() || undefined },
        );
        setTyped({});
        obs.retry();
      }}
    >
      <div className="field">
        <label htmlFor={id}>Adresse d’OBS</label>
        <input
          id={id}
          type="text"
          name="obs"
          disabled={fixed !== null}
          value={address}
          onChange={({ target }) => setTyped({ ...typed, address: target.value })}
        />
        {fixed && <p className="hint">{fixed}</p>}
      </div>
      <div className="field">
        <label htmlFor={`${id}password`}>Mot de passe</label>
        <input
          id={`${id}password`}
          type="password"
          name="obsPassword"
          autoComplete="off"
          value={password}
          onChange={({ target }) => setTyped({ ...typed, password: target.value })}
        />
      </div>
      <div className="buttons">
        <button type="submit">Connecter</button>
        {(state || served) && (
          <button type="button" onClick={() => save({ obsWanted: false, obsUntold: untold() })}>
            Couper la liaison
          </button>
        )}
      </div>
    </form>
  );
}

function TextSourceField({ visible }: { visible: boolean }) {
  const { page, loaded } = useEditor();
  const { obs, state } = useObs();
  const { choose, chosen } = useSource();
  const [names, setNames] = useState<string[]>([]);
  const name = `obsSource${page}` as const;
  const { fixed } = useSaved().keyState(name);

  useEffect(() => {
    if (state !== 'connected' || !visible) return;
    // A failure here is the link's, and its state says so.
    const list = () => listTextSources(obs).then(setNames, () => {});
    const timer = setInterval(list, LIST_EVERY_MS);
    void list();
    return () => clearInterval(timer);
  }, [obs, state, visible]);

  return (
    <fieldset className="stack" disabled={fixed !== null || !loaded}>
      <Select
        name={name}
        label="Source texte"
        value={chosen('obsSource') ?? ''}
        options={[
          ['', 'Aucune : lire les fichiers'],
          ...names.map((source): [string, string] => [source, source]),
        ]}
        onChange={(source) => choose({ obsSource: source || undefined })}
      />
      {fixed && <p className="hint">{fixed}</p>}
    </fieldset>
  );
}

export function ObsFold() {
  const editor = useEditor();
  const { page, tab, status } = editor;
  const { state, backup } = useObs();
  const served = useValue(status)?.obs;
  const { overlayOpen } = useAir(editor, page);
  const addToScene = useAddToScene();
  const [isOpen, setOpen] = useState(false);
  const connected = state === 'connected';
  const failed = !connected && state !== null && state !== 'connecting';

  return (
    <Fold
      title="OBS"
      note={connected ? 'connecté' : failed ? 'liaison en échec' : 'non connecté'}
      onToggle={setOpen}
    >
      <LinkForm />
      <p className="hint" aria-live="polite" data-tone={connected ? 'good' : failed ? 'error' : undefined}>
        {state && OBS_STATES[state]}{' '}
        {served && `Le serveur ${served === 'connected' ? 'est relié à OBS' : 'ne joint pas OBS'}.`}
      </p>
      {/* While there is no source, the checklist has this button. */}
      {overlayOpen !== false && (
        <button type="button" disabled={!connected} onClick={() => addToScene()}>
          Ajouter à la scène
        </button>
      )}
      <TextSourceField visible={isOpen && tab === 'connexion'} />
      {backup && <p className="hint">{describeBackup(backup)}</p>}
    </Fold>
  );
}
