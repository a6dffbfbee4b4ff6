import { causeOf } from '../../shared/base/failure';
import type { Key } from '../../shared/link/connection/keys';
import type { Saved } from '../../shared/link/connection/resolve';
import { readSaved, savedSlot } from '../../shared/link/connection/saved';
import { useEditor } from './context';

const FIXED_BY = { query: 'Fixé par l’adresse de la page.', config: 'Fixé par config.js.', panel: null };

/** Writes what the « Connexion » panel keeps. Every open page of this origin follows. */
export function useSaved() {
  const { services, say } = useEditor();

  function save(fields: Partial<Saved>, keys: Saved['keys'] = {}) {
    try {
      const saved = readSaved();
      savedSlot.write({ ...saved, ...fields, keys: { ...saved.keys, ...keys } });
    } catch (error) {
      console.error(`Erreur sauvegarde de la connexion : ${causeOf(error)}`);
      say(`Connexion non enregistrée : ${causeOf(error)}.`, 'error');
    }
  }

  /** A key's value as the panel shows it, and what fixes it if the panel cannot change it. */
  function keyState(key: Key | 'token') {
    const chosen = services.connection.chosen[key];
    const fixed = chosen && key !== 'token' ? FIXED_BY[chosen.level] : null;
    // What `server` stands for is no value of this key's own.
    const own = key === 'token' ? chosen?.value : readSaved().keys[key];
    return { fixed, value: fixed ? chosen?.value : own };
  }

  return { save, keyState };
}
