import * as v from 'valibot';
import { createValue, memoize, stopAll } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { createSlot, withRoomLeft } from '../../base/slot';
import { type Script, scriptSchema } from '../../settings/script';
import { addCueEdit, editLogSchema, withCueEdits } from '../../settings/script-edits';
import type { ScriptStore } from './store';

/** A script must never be the reason why a hide cannot be stored. */
const ROOM_FOR_SETTINGS = 600_000;

export const scriptSlot = memoize((page: PageId) => createSlot(`script:${page}`, v.nullable(scriptSchema)));
export const editsSlot = memoize((page: PageId) =>
  createSlot(`script-edits:${page}`, v.nullable(editLogSchema)),
);

export const readScript = (page: PageId) => withCueEdits(scriptSlot(page).read(), editsSlot(page).read());

export function writeScript(page: PageId, script: Script | null) {
  withRoomLeft(script ? ROOM_FOR_SETTINGS : 0, () => scriptSlot(page).write(script));
  if (editsSlot(page).peek()) editsSlot(page).write(null);
}

const follow = memoize((page: PageId) =>
  createValue<Script | null | undefined>(undefined, (set) => {
    let loaded: Script | null = null;
    const readEdits = () => set(withCueEdits(loaded, editsSlot(page).peek()));
    function readAll() {
      loaded = scriptSlot(page).peek();
      readEdits();
    }
    const stops = [scriptSlot(page).watch(readAll), editsSlot(page).watch(readEdits)];
    readAll();
    return () => {
      stopAll(stops);
      set(undefined);
    };
  }),
);

/** Scripts in this browser's storage. */
export const createBrowserScripts = (plays: boolean): ScriptStore => ({
  plays,
  now: () => Date.now(),
  script: follow,
  save: async (page, script) => writeScript(page, script),
  edit: async (page, request) =>
    editsSlot(page).write(
      addCueEdit(follow(page).get() ?? readScript(page), editsSlot(page).read(), request),
    ),
});
