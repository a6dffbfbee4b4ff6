import type { PageId } from '../../shared/base/pages';
import { useLatest } from '../../shared/base/use-latest';
import { useValue } from '../../shared/base/use-value';
import { isEmptyPatch } from '../../shared/settings/patch';
import { COMMANDS } from '../../shared/show/commands/commands';
import type { Move } from '../../shared/show/script/moves';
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
