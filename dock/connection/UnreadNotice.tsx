import { useEditor } from '../state/context';
import { useSavedConnection } from '../state/use-saved-connection';
import { useSource } from '../state/use-source';

/** Warns that typed or posted text will not show: it lands in the server's files, and the page reads something else. */
export function UnreadNotice() {
  const { services, page } = useEditor();
  const { server, texts } = services.connection;
  const { choose, chosen } = useSource();
  const { fixed } = useSavedConnection().keyState(`obsSource${page}`);
  const obsSource = chosen('obsSource');
  if (!obsSource && texts === `${server}texts/`) return null;
  return (
    <div className="strip" data-tone="warning">
      <p>
        Ce texte ne passera pas : la page lit{' '}
        {obsSource ? `la source « ${obsSource} » d’OBS` : 'un autre dossier que le serveur'}.
      </p>
      {obsSource && !fixed && (
        <button type="button" onClick={() => choose({ obsSource: undefined })}>
          Lire les fichiers
        </button>
      )}
    </div>
  );
}
