// One page's settings as the operator sees them: what the store holds, plus the edits on their way.
// Edits are kept as patches, so that a save changes only what this operator changed.
import { OVERTAKEN } from '../../shared/api/calls';
import { causeOf, createOutageLog, Refusal } from '../../shared/failure';
import { type Json, jsonBytes } from '../../shared/json';
import { LIMITS } from '../../shared/limits';
import { createValue, observe } from '../../shared/observable';
import type { PageId } from '../../shared/pages';
import { parseSettings } from '../../shared/settings/parse';
import { applyPatch, GROUPS, isEmptyPatch, mergePatches, type Patch } from '../../shared/settings/patch';
import { editorDefaults, type Settings } from '../../shared/settings/schema';
import type { SettingsStore } from '../../shared/store/store';
import { createUndoStack } from './undo';

const RETRY_MS = 2000;
const OVERTAKEN_RETRY_MS = 30;
/** Edits that follow a save this closely are one burst, and share its read of the store. */
const BURST_GAP_MS = 300;
const LONGEST_BURST_MS = 2000;

export interface DraftState {
  /** Until this is true, nothing can be edited: a save would overwrite settings that were never seen. */
  loaded: boolean;
  /** The whole object, as it is posted. */
  whole: Json;
  settings: Settings;
  /** The settings as the overlay reads them: its defaults are not the editor's. */
  onAir: Settings;
  nothingStored: boolean;
  loadFailure: string | null;
  saveFailure: { cause: string; forbidden: boolean } | null;
  /** The groups that the API took, and did not give back. */
  dropped: string[];
  canUndo: boolean;
}

export type Draft = ReturnType<typeof createDraft>;

export function createDraft(store: SettingsStore, page: PageId) {
  const stored = store.settings(page);
  const defaults = editorDefaults(page);
  const undoStack = createUndoStack();
  const log = createOutageLog('Erreur sauvegarde des réglages');
  let sending: Json = {};
  let waiting: Json = {};
  let saving = false;
  let overtakes = 0;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let saveFailure: DraftState['saveFailure'] = null;
  let dropped: string[] = [];
  const kept = new Set<string>();
  const burst = { readAt: Number.NEGATIVE_INFINITY, savedAt: Number.NEGATIVE_INFINITY };

  const storedWhole = () => parseSettings(stored.get().settings, defaults).whole;

  function compute(): DraftState {
    const { settings: base, failure } = stored.get();
    const pending = mergePatches(sending, waiting);
    const whole = applyPatch(storedWhole(), pending);
    return {
      loaded: base !== undefined,
      whole,
      settings: parseSettings(whole, defaults).settings,
      onAir: parseSettings(isEmptyPatch(pending) ? base : whole).settings,
      nothingStored: base === null,
      loadFailure: failure,
      saveFailure,
      dropped,
      canUndo: !undoStack.isEmpty(),
    };
  }

  const state = createValue(compute(), (set) => observe(stored, () => set(compute())));

  /** An API written for the specification's 22 fields may drop the others without a word. */
  async function checkKept(posted: Json) {
    const doubtful = GROUPS.filter((name) => name in posted && !kept.has(name));
    if (doubtful.length === 0) return;
    await store.refresh(page);
    const found = storedWhole();
    for (const name of doubtful) if (name in found) kept.add(name);
    dropped = GROUPS.filter((name) => !kept.has(name) && (doubtful.includes(name) || dropped.includes(name)));
  }

  async function saveOnce() {
    const now = performance.now();
    if (now - burst.savedAt > BURST_GAP_MS || now - burst.readAt > LONGEST_BURST_MS) {
      await store.refresh(page);
      burst.readAt = now;
    }
    [sending, waiting] = [waiting, {}];
    const posted = applyPatch(storedWhole(), sending);
    await store.save(page, posted);
    burst.savedAt = performance.now();
    sending = {};
    saveFailure = null;
    overtakes = 0;
    log.recover('sauvegarde des réglages');
    // The save is done: a failure to read it back is the store's to report.
    if (isEmptyPatch(waiting)) await checkKept(posted).catch(() => {});
  }

  /** One post at a time, until nothing is waiting. */
  async function save() {
    if (saving) return;
    saving = true;
    clearTimeout(retry);
    try {
      while (!isEmptyPatch(waiting)) await saveOnce();
    } catch (error) {
      [sending, waiting] = [{}, mergePatches(sending, waiting)];
      const status = error instanceof Refusal ? error.status : undefined;
      // The change that overtook this save is being pushed here: the edit then goes on top of it.
      const overtaken = status === OVERTAKEN && ++overtakes < 20;
      if (!overtaken) {
        saveFailure = { cause: causeOf(error), forbidden: status === 403 };
        log.fail(saveFailure.cause);
      }
      retry = setTimeout(save, overtaken ? OVERTAKEN_RETRY_MS : RETRY_MS);
    }
    saving = false;
    state.set(compute());
  }

  function send(patch: Json) {
    waiting = mergePatches(waiting, patch);
    state.set(compute());
    void save();
  }

  /** Why an edit cannot be made, or `null` if it can. */
  function refusalOf(patch: Patch | Json): string | null {
    const { loaded, whole } = state.get();
    if (!loaded) return `Les réglages de la page ${page} ne sont pas chargés : rien n’est modifié.`;
    const size = jsonBytes(applyPatch(whole, patch));
    const tooLarge = size > LIMITS.settingsBytes && size > jsonBytes(whole);
    return tooLarge ? 'Les réglages dépasseraient 256 Kio : rien n’est modifié. Allégez le glossaire.' : null;
  }

  return {
    state,
    refusalOf,
    pointer: undoStack.pointer,

    /** Applies an edit and saves it. Returns why it was refused, or `null`. */
    edit(patch: Patch | Json, control?: string): string | null {
      const refusal = refusalOf(patch);
      if (refusal) return refusal;
      const { whole } = state.get();
      undoStack.record(whole, applyPatch(whole, patch), control, performance.now());
      send(patch);
      return null;
    },

    /** An act of the show, which is no step to undo. Returns why it was refused, or `null`. */
    act(patch: Json): string | null {
      const refusal = refusalOf(patch);
      if (!refusal) send(patch);
      return refusal;
    },

    undo() {
      const step = undoStack.pop();
      if (step) send(step);
    },
  };
}
