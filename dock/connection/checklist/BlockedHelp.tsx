import type { Connection } from '../../../shared/link/connection/resolve';
import { CopyField } from '../../controls/CopyField';

/** Explains what to do when OBS lets a dock read from the server, but not write to it. */
export function BlockedHelp({ connection: { server, token } }: { connection: Connection }) {
  const address = `${server}dock.html${token ? `?token=${encodeURIComponent(token)}` : ''}`;
  return (
    <>
      <p>
        Cette version d’OBS interdit à un fichier local d’écrire au serveur. Les sources peuvent rester des
        fichiers locaux.
      </p>
      <CopyField
        label="Dans Docks › Docks Internet personnalisés, donnez-lui cette adresse :"
        value={address}
        rows={2}
      />
      <a href={address + location.hash}>Ouvrir le dock du serveur ici, pour cette fois</a>
    </>
  );
}
