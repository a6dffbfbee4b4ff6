import { causeOf } from '../../shared/base/failure';
import { sameItems } from '../../shared/base/lists';
import type { PageId } from '../../shared/base/pages';
import { useLatest } from '../../shared/base/use-latest';
import { useValue } from '../../shared/base/use-value';
import { isEmptyPatch } from '../../shared/settings/patch';
import type { Script } from '../../shared/settings/script';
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

export function useMove(): (move: Move) => void {
  const editor = useEditor();
  return useLatest((move: Move) => makeMove(editor, editor.page, move));
}

/** Gives a function that retypes a cue, as a step that can be undone. It resolves to whether that is stored. */
export function useMend() {
  const editor = useEditor();
  const { services, history, page, say } = editor;

  /** Only the languages that differ are sent: another dock may be mending another. */
  async function retype(script: string, n: number, before: string[], after: string[]): Promise<boolean> {
    try {
      for (const [column, text] of after.entries())
        if (text !== before[column]) await services.scripts.mend(page, { script, n, column, text });
      makeMove(editor, page, MOVES.reread(n));
      return true;
    } catch (error) {
      say(`Réplique ${n} non corrigée : ${ending(causeOf(error))}`, 'error');
      return false;
    }
  }

  return async (script: string, n: number, before: string[], after: string[]) => {
    if (sameItems(before, after)) return true;
    const isStored = await retype(script, n, before, after);
    const takeBack = () => retype(script, n, after, before);
    if (isStored) history.record({ page, label: `correction de la réplique ${n}`, takeBack });
    return isStored;
  };
}

/** Gives a function that replaces a page's script, as a step that can be undone. It rejects with a French cause. */
export function useSaveScript() {
  const { services, drafts, history, say } = useEditor();
  return async (page: PageId, script: Script | null) => {
    const former = services.scripts.script(page).get() ?? null;
    const { show } = drafts[page].state.get().settings;
    const n = former ? momentOf(show, former, services.scripts.now()).from.n : 0;
    await services.scripts.save(page, script);
    async function takeBack() {
      try {
        if (services.scripts.script(page).get()?.id !== script?.id)
          throw new Error('un autre dock l’a remplacée depuis');
        await services.scripts.save(page, former);
        if (former && n > 0) void drafts[page].edit({ show: { lastCue: { script: former.id, n } } });
        return true;
      } catch (error) {
        say(`Conduite non rétablie : ${ending(causeOf(error))}`, 'error');
        return false;
      }
    }
    history.record({ page, label: `${script ? 'chargement' : 'suppression'} de la conduite`, takeBack });
  };
}
