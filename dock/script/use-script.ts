import type { PageId } from '../../shared/pages';
import type { Move } from '../../shared/script/moves';
import { isEmptyPatch } from '../../shared/settings/patch';
import { COMMANDS } from '../../shared/show/commands';
import { useLatest } from '../../shared/use-latest';
import { useValue } from '../../shared/use-value';
import { useEditor } from '../state/context';

/** `undefined` until the store has answered. */
export const useScript = (page: PageId) => useValue(useEditor().services.scripts.script(page));

export const useScripts = () => ({ 1: useScript(1), 2: useScript(2) });

/** A move starts from the changes that are still on their way, so that every press counts. */
export function useMove(): (move: Move) => void {
  const { services, drafts, page, edit } = useEditor();
  return useLatest((move: Move) => {
    const script = services.scripts.script(page).get();
    const patch =
      script && COMMANDS.move(move, script, services.scripts.now())(drafts[page].state.get().whole);
    if (patch && !isEmptyPatch(patch)) void edit(patch);
  });
}
