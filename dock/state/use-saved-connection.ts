import { describeError } from '../../shared/base/failure';
import type { Key } from '../../shared/link/connection/keys';
import type { SavedConnection } from '../../shared/link/connection/resolve';
import { readSavedConnection, savedConnectionSlot } from '../../shared/link/connection/saved';
import { useEditor } from './context';

const FIXED_BY = { query: 'Fixé par l’adresse de la page.', config: 'Fixé par config.js.', panel: null };

/** Reads and saves the keys of « Connexion » in this browser. Every open page of this origin follows a change. */
export function useSavedConnection() {
  const { services, say } = useEditor();

  function save(fields: Partial<SavedConnection>, keys: SavedConnection['keys'] = {}) {
    try {
      const saved = readSavedConnection();
      savedConnectionSlot.write({ ...saved, ...fields, keys: { ...saved.keys, ...keys } });
    } catch (error) {
      console.error(`Erreur sauvegarde de la connexion : ${describeError(error)}`);
      say(`Connexion non enregistrée : ${describeError(error)}.`, 'error');
    }
  }

  /** A key's value as the panel shows it, and, if the panel cannot change it, a sentence that says why. */
  function keyState(key: Key | 'token') {
    const chosen = services.connection.chosen[key];
    if (key === 'token') return { fixed: null, value: chosen?.value };
    const fixed = chosen ? FIXED_BY[chosen.level] : null;
    // The saved value is shown, not the chosen one, which may only have been derived from the `server` key.
    const savedValue = readSavedConnection().keys[key];
    return { fixed, value: fixed ? chosen?.value : savedValue };
  }

  return { save, keyState };
}
