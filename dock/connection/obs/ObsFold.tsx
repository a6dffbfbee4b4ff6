import { useEffect, useId, useState } from 'react';
import { pollEvery } from '../../../shared/base/poll';
import { useValue } from '../../../shared/base/use-value';
import { locateObs } from '../../../shared/link/connection/address';
import { DEFAULT_OBS } from '../../../shared/link/connection/resolve';
import { OBS_STATES, type ObsState } from '../../../shared/link/obs/link';
import { formatDateTime, toSentenceEnd } from '../../base/wording';
import { Select } from '../../controls/Choice';
import { Fold } from '../../controls/Panel';
import type { Tone } from '../../state/air';
import { useEditor } from '../../state/context';
import { useAir } from '../../state/use-air';
import { useSavedConnection } from '../../state/use-saved-connection';
import { useSource } from '../../state/use-source';
import type { BackupState } from './backup';
import { listTextSources } from './scene';
import { useAddToScene, useObs } from './use-obs';

const LIST_EVERY_MS = 2000;

function describeBackup(backup: BackupState): string | null {
  if (backup.kind === 'saved')
    return `Réglages et presets sauvegardés dans OBS le ${formatDateTime(backup.savedAt)}.`;
  if (backup.kind === 'failed') return `Sauvegarde dans OBS impossible : ${toSentenceEnd(backup.cause)}`;
  if (backup.kind === 'newer')
    return 'La sauvegarde d’OBS vient d’une version plus récente de Surtitre : elle reste intacte.';
  return backup.kind === 'foreign' ? 'Sauvegarde suspendue : OBS en garde une autre.' : null;
}

function summariseLink(state: ObsState | null): { note: string; tone?: Tone } {
  if (state === 'connected') return { note: 'connecté', tone: 'good' };
  if (state === null || state === 'connecting') return { note: 'non connecté' };
  return { note: 'liaison en échec', tone: 'error' };
}

function LinkForm() {
  const { services, status } = useEditor();
  const { connection } = services;
  const serverLink = useValue(status)?.obs;
  /** Saved as `obsUntold`, this time has `ObsHandover` pass the change on to the server. */
  const stampForServer = () => (connection.server ? Date.now() : undefined);
  const { obs, state } = useObs();
  const { save, keyState } = useSavedConnection();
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
          { obsWanted: true, obsUntold: stampForServer(), obsPassword },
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
        {(state || serverLink) && (
          <button type="button" onClick={() => save({ obsWanted: false, obsUntold: stampForServer() })}>
            Couper la liaison
          </button>
        )}
      </div>
    </form>
  );
}

function TextSourceField({ isVisible }: { isVisible: boolean }) {
  const { page, loaded } = useEditor();
  const { obs, state } = useObs();
  const { choose, chosen } = useSource();
  const [names, setNames] = useState<string[]>([]);
  const name = `obsSource${page}` as const;
  const { fixed } = useSavedConnection().keyState(name);

  useEffect(() => {
    if (state !== 'connected' || !isVisible) return;
    // A failure is not shown here, since the link's state already says it.
    return pollEvery(LIST_EVERY_MS, () => listTextSources(obs), setNames);
  }, [obs, state, isVisible]);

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
  const serverLink = useValue(status)?.obs;
  const { overlayOpen } = useAir(editor, page);
  const addToScene = useAddToScene();
  const [isOpen, setOpen] = useState(false);
  const { note, tone } = summariseLink(state);

  return (
    <Fold title="OBS" note={note} onToggle={setOpen}>
      <LinkForm />
      <p className="hint" aria-live="polite" data-tone={tone}>
        {state && OBS_STATES[state]}{' '}
        {serverLink && `Le serveur ${serverLink === 'connected' ? 'est relié à OBS' : 'ne joint pas OBS'}.`}
      </p>
      {/* While there is no source, the checklist has this button. */}
      {overlayOpen !== false && (
        <button type="button" disabled={state !== 'connected'} onClick={() => addToScene()}>
          Ajouter à la scène
        </button>
      )}
      <TextSourceField isVisible={isOpen && tab === 'connexion'} />
      {backup && <p className="hint">{describeBackup(backup)}</p>}
    </Fold>
  );
}
