import * as v from 'valibot';
import { createValue, memoize } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { createSlot, withRoomLeft } from '../../base/slot';
import { mended, type Script, scriptSchema } from '../../settings/script';
import type { ScriptStore } from './store';

/** A script must never be the reason why a hide cannot be stored. */
const ROOM_FOR_SETTINGS = 600_000;

export const scriptSlot = memoize((page: PageId) => createSlot(`script:${page}`, v.nullable(scriptSchema)));

const follow = memoize((page: PageId) =>
  createValue<Script | null | undefined>(undefined, (set) => {
    const read = () => set(scriptSlot(page).peek());
    const stop = scriptSlot(page).watch(read);
    read();
    return () => {
      stop();
      set(undefined);
    };
  }),
);

export const writeScript = (page: PageId, script: Script | null) =>
  withRoomLeft(script ? ROOM_FOR_SETTINGS : 0, () => scriptSlot(page).write(script));

/** Scripts in this browser's storage. */
export const createBrowserScripts = (plays: boolean): ScriptStore => ({
  plays,
  now: () => Date.now(),
  script: follow,
  save: async (page, script) => writeScript(page, script),
  mend: async (page, mend) => scriptSlot(page).write(mended(scriptSlot(page).read(), mend)),
});
