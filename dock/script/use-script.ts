import { causeOf } from '../../shared/base/failure';
import type { PageId } from '../../shared/base/pages';
import { uniqueName } from '../../shared/base/unique-name';
import { useLatest } from '../../shared/base/use-latest';
import { useValue } from '../../shared/base/use-value';
import { isEmptyPatch } from '../../shared/settings/patch';
import { nameEdition, type Script } from '../../shared/settings/script';
import { COMMANDS } from '../../shared/show/commands/commands';
import { MOVES, type Move, momentOf } from '../../shared/show/script/moves';
import { ending } from '../base/wording';
import { useEditor } from '../state/context';
import type { Desk } from '../state/desk';

/** `undefined` until the store has answered. */
export const useScript = (page: PageId) => useValue(useEditor().services.scripts.script(page));

export const useScripts = () => ({ 1: useScript(1), 2: useScript(2) });

/** A move starts from the changes that are still on their way, so that every press counts. */
function makeMove({ services, drafts }: Desk, page: PageId, move: Move) {
  const script = services.scripts.script(page).get();
  const patch = script && COMMANDS.move(move, script, services.scripts.now())(drafts[page].state.get().whole);
  if (patch && !isEmptyPatch(patch)) void drafts[page].edit(patch);
}

/** An edit that is undone later names its page. */
export function useMove(): (move: Move, page?: PageId) => void {
  const editor = useEditor();
  return useLatest((move: Move, page: PageId = editor.page) => makeMove(editor, page, move));
}

/** Gives a function that replaces a page's script, as a step that can be undone. It rejects with a French cause. */
export function useSaveScript() {
  const editor = useEditor();
  const { services, drafts, history, say } = editor;
  /** The cue on air takes its words from a list that has kept its place. */
  const reread = (page: PageId) => makeMove(editor, page, (moment) => MOVES.reread(moment.from.n)(moment));

  return async (page: PageId, given: Script | null) => {
    const script = given && { ...given, edition: uniqueName() };
    const former = services.scripts.script(page).get() ?? null;
    const { show } = drafts[page].state.get().settings;
    const n = former ? momentOf(show, former, services.scripts.now()).from.n : 0;
    await services.scripts.save(page, script);
    reread(page);
    async function takeBack() {
      try {
        const present = services.scripts.script(page).get();
        if ((present ? nameEdition(present) : undefined) !== script?.edition)
          throw new Error('un autre dock l’a remplacée depuis');
        await services.scripts.save(page, former);
        const hasMoved = former && momentOf(drafts[page].state.get().settings.show, former, 0).from.n !== n;
        if (!hasMoved) reread(page);
        if (former && n > 0 && former.id !== script?.id)
          void drafts[page].edit({ show: { lastCue: { script: former.id, n } } });
        return true;
      } catch (error) {
        say(`Conduite non rétablie : ${ending(causeOf(error))}`, 'error');
        return false;
      }
    }
    history.record({ page, label: `${script ? 'chargement' : 'suppression'} de la conduite`, takeBack });
  };
}
