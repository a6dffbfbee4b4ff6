import { describeError } from '../../shared/base/failure';
import type { PageId } from '../../shared/base/pages';
import { createUniqueName } from '../../shared/base/unique-name';
import { useLatest } from '../../shared/base/use-latest';
import { useValue } from '../../shared/base/use-value';
import { isEmptyPatch } from '../../shared/settings/patch';
import { nameEdition, type Script } from '../../shared/settings/script';
import { COMMANDS } from '../../shared/show/commands/commands';
import { createMoveContext, MOVES, type Move } from '../../shared/show/script/moves';
import { toSentenceEnd } from '../base/wording';
import { useEditor } from '../state/context';
import type { Desk } from '../state/desk';

/** A page's script: `null` if it has none, and `undefined` until the store has answered. */
export const useScript = (page: PageId) => useValue(useEditor().services.scripts.script(page));

export const useScripts = () => ({ 1: useScript(1), 2: useScript(2) });

/** A move starts from the settings with their unsaved changes, so that every press of a key counts. */
function makeMove({ services, pageSettings }: Desk, page: PageId, move: Move) {
  const script = services.scripts.script(page).get();
  const patch =
    script && COMMANDS.move(move, script, services.scripts.now())(pageSettings[page].state.get().whole);
  if (patch && !isEmptyPatch(patch)) void pageSettings[page].edit(patch);
}

/** Gives a function that makes a move on the page in view. An undo names its page, which may be the other one. */
export function useMove(): (move: Move, page?: PageId) => void {
  const editor = useEditor();
  return useLatest((move: Move, page: PageId = editor.page) => makeMove(editor, page, move));
}

/** Gives a function that replaces a page's script, as a step that can be undone. It rejects with a French message. */
export function useSaveScript() {
  const editor = useEditor();
  const { services, pageSettings, history, say } = editor;
  /** Gives the cue on air the words that it has in the script that was just stored. */
  const refreshAiredCue = (page: PageId) =>
    makeMove(editor, page, (moment) => MOVES.reread(moment.from.n)(moment));
  const findReachedRank = (page: PageId, script: Script, now: number) =>
    createMoveContext(pageSettings[page].state.get().settings.show, script, now).from.n;

  return async (page: PageId, newScript: Script | null) => {
    const script = newScript && { ...newScript, edition: createUniqueName() };
    const former = services.scripts.script(page).get() ?? null;
    const formerRank = former ? findReachedRank(page, former, services.scripts.now()) : 0;
    await services.scripts.save(page, script);
    refreshAiredCue(page);

    async function takeBack() {
      try {
        const present = services.scripts.script(page).get();
        const presentEdition = present ? nameEdition(present) : undefined;
        if (presentEdition !== script?.edition) throw new Error('un autre dock l’a remplacée depuis');
        await services.scripts.save(page, former);
        const hasMoved = former && findReachedRank(page, former, 0) !== formerRank;
        if (!hasMoved) refreshAiredCue(page);
        const wasProgressLost = former && formerRank > 0 && former.id !== script?.id;
        if (wasProgressLost)
          void pageSettings[page].edit({ show: { lastCue: { script: former.id, n: formerRank } } });
        return true;
      } catch (error) {
        say(`Conduite non rétablie : ${toSentenceEnd(describeError(error))}`, 'error');
        return false;
      }
    }
    history.record({ page, label: `${script ? 'chargement' : 'suppression'} de la conduite`, takeBack });
  };
}
