import { causeOf } from '../../shared/base/failure';
import { PAGE_IDS } from '../../shared/base/pages';
import { createServerClient } from '../../shared/link/api/server-client';
import { COMMANDS } from '../../shared/show/commands/commands';
import { ending } from '../base/wording';
import { useEditor } from '../state/context';
import { clearPage, isUntouched } from './clear';

/** Gives the action of « Nouvelle séance ». */
export function useNewSession() {
  const editor = useEditor();
  const { services, ask, say } = editor;
  const { server, token } = services.connection;

  return async () => {
    const transcript = server ? ' Une nouvelle transcription commence ; les précédentes restent.' : '';
    const detail = (
      <p>
        Le texte et le message des deux pages quittent l’écran, et leurs conduites reviennent au début.
        {transcript}
      </p>
    );
    if ((await ask({ title: 'Commencer une nouvelle séance ?', detail })) === null) return;
    // The pages are cleared from here even with a server: this dock may read other files than it does.
    const [failure, ...outcomes] = await Promise.all([
      server &&
        createServerClient(server, token)
          .newTranscript()
          .then(
            () => null,
            (error) => `Nouvelle transcription non commencée : ${ending(causeOf(error))}`,
          ),
      ...PAGE_IDS.map(async (page) =>
        (await isUntouched(editor, page))
          ? 'saved'
          : clearPage(editor, page, COMMANDS.reset, { keepsLanguage: true }),
      ),
    ]);
    if (failure) say(failure, 'error');
    else if (outcomes.every((outcome) => outcome === 'saved'))
      say('Nouvelle séance : les deux pages sont effacées.');
  };
}
