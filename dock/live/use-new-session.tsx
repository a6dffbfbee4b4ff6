import { describeError } from '../../shared/base/failure';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import { createServerClient } from '../../shared/link/api/server-client';
import { COMMANDS } from '../../shared/show/commands/commands';
import { toSentenceEnd } from '../base/wording';
import { useEditor } from '../state/context';
import { clearPage, isUntouched } from './clear';

/** Resolves to what went wrong, or to `null`. */
async function startTranscript(server: string, token: string | undefined): Promise<string | null> {
  try {
    await createServerClient(server, token).newTranscript();
    return null;
  } catch (error) {
    return `Nouvelle transcription non commencée : ${toSentenceEnd(describeError(error))}`;
  }
}

/** Gives the action of « Nouvelle séance ». */
export function useNewSession() {
  const editor = useEditor();
  const { services, ask, say } = editor;
  const { server, token } = services.connection;

  async function resetPage(page: PageId) {
    if (await isUntouched(editor, page)) return 'saved';
    return clearPage(editor, page, COMMANDS.reset, { keepsLanguage: true });
  }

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
      server ? startTranscript(server, token) : null,
      ...PAGE_IDS.map(resetPage),
    ]);
    if (failure) say(failure, 'error');
    else if (outcomes.every((outcome) => outcome === 'saved'))
      say('Nouvelle séance : les deux pages sont effacées.');
  };
}
