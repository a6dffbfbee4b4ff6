import * as v from 'valibot';
import { createValue, memoize, stopAll } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { createSlot, writeLeavingRoom } from '../../base/slot';
import { type Script, scriptSchema } from '../../settings/script';
import { addCueEdit, editLogSchema, withCueEdits } from '../../settings/script-edits';
import type { ScriptStore } from './store';

/** A script must leave this many characters free, so that it never keeps a hide from being stored. */
const ROOM_FOR_SETTINGS = 600_000;

export const scriptSlot = memoize((page: PageId) => createSlot(`script:${page}`, v.nullable(scriptSchema)));
export const editsSlot = memoize((page: PageId) =>
  createSlot(`script-edits:${page}`, v.nullable(editLogSchema)),
);

export const readScript = (page: PageId) => withCueEdits(scriptSlot(page).read(), editsSlot(page).read());

export function writeScript(page: PageId, script: Script | null) {
  writeLeavingRoom(script ? ROOM_FOR_SETTINGS : 0, () => scriptSlot(page).write(script));
  if (editsSlot(page).tryRead()) editsSlot(page).write(null);
}

const followScript = memoize((page: PageId) =>
  createValue<Script | null | undefined>(undefined, (set) => {
    let baseScript: Script | null = null;
    const readEdits = () => set(withCueEdits(baseScript, editsSlot(page).tryRead()));
    function readAll() {
      baseScript = scriptSlot(page).tryRead();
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
export const createBrowserScripts = (canPlay: boolean): ScriptStore => ({
  canPlay: canPlay,
  now: () => Date.now(),
  script: followScript,
  save: async (page, script) => writeScript(page, script),
  async edit(page, request) {
    const script = followScript(page).get() ?? readScript(page);
    editsSlot(page).write(addCueEdit(script, editsSlot(page).read(), request));
  },
});
