import * as v from 'valibot';
import { createValue, memoize } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { createSlot, withRoomLeft } from '../../base/slot';
import { mended, type Script, scriptSchema } from '../../settings/script';
import type { ScriptStore } from './store';

/** A script must never be the reason why a hide cannot be stored. */
const ROOM_FOR_SETTINGS = 600_000;

const slotOf = memoize((page: PageId) => createSlot(`script:${page}`, v.nullable(scriptSchema)));

const follow = memoize((page: PageId) =>
  createValue<Script | null | undefined>(undefined, (set) => {
    const read = () => set(slotOf(page).peek());
    const stop = slotOf(page).watch(read);
    read();
    return () => {
      stop();
      set(undefined);
    };
  }),
);

const write = (page: PageId, script: Script | null) =>
  withRoomLeft(script ? ROOM_FOR_SETTINGS : 0, () => slotOf(page).write(script));

/** Scripts in this browser's storage. */
export const createBrowserScripts = (plays: boolean): ScriptStore => ({
  plays,
  now: () => Date.now(),
  script: follow,
  save: async (page, script) => write(page, script),
  mend: async (page, mend) => slotOf(page).write(mended(slotOf(page).read(), mend)),
});
