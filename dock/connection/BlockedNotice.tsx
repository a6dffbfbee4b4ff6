import { useValue } from '../../shared/base/use-value';
import { CopyField } from '../controls/CopyField';
import type { Desk } from '../state/desk';

/** For a dock that hears the server, but cannot write to it. */
export function BlockedNotice({ desk }: { desk: Desk }) {
  const { server, token } = desk.services.connection;
  const address = `${server}dock.html${token ? `?token=${encodeURIComponent(token)}` : ''}`;
  return (
    useValue(desk.blocked) && (
      <div className="notice stack blocked" role="alert">
        <p>
          <b>Ce dock ne peut rien enregistrer.</b> Cette version d’OBS interdit à un fichier local d’écrire au
          serveur. Les sources peuvent rester des fichiers locaux.
        </p>
        <CopyField
          label="Dans Docks › Docks Internet personnalisés, donnez-lui cette adresse :"
          value={address}
          rows={2}
        />
        <a href={address + location.hash}>Ouvrir le dock du serveur ici, pour cette fois</a>
      </div>
    )
  );
}
