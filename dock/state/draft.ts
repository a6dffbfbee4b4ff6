// One page's settings as the operator sees them: what the store holds, plus the changes on their way.
import { type Json, jsonBytes, sameJson } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { createValue, type Observable, observe, stopAll } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { parseSettings } from '../../shared/settings/parse';
import type { Patch } from '../../shared/settings/patch';
import { editorDefaults, type Settings } from '../../shared/settings/schema';
import type { SettingsStore } from '../../shared/store/settings/store';
import { ending } from '../base/wording';
import { applyChange, type Change, kindOf } from './change';
import { describeChange } from './describe';
import { createReadBack } from './read-back';
import { createSaveQueue, type Outcome, type SaveFailure } from './save-queue';
import { createUndoStack, type Naming } from './undo';
import { unsavedChanges } from './unsaved';

export interface DraftState {
  /** Until this is true, nothing can be edited: a save would overwrite settings that were never seen. */
  loaded: boolean;
  /** The whole object, as it is posted. */
  whole: Json;
  settings: Settings;
  /** What is stored, as the overlay reads it: its defaults are not the editor's. */
  onAir: Settings;
  unsaved: boolean;
  nothingStored: boolean;
  loadFailure: string | null;
  saveFailure: SaveFailure | null;
  /** The last change that was refused and taken back. It is a new object each time. */
  refusal: { text: string } | null;
  /** The groups that the API took, and did not give back. */
  dropped: string[];
  /** What undoing would take back. */
  undoLabel: string | null;
}

export interface EditOptions extends Naming {
  /** The settings that the operator was looking at, where they are older than the present ones. */
  base?: Json;
}

export type Draft = ReturnType<typeof createDraft>;

/** `language` is the one to start from if none is stored. */
export function createDraft(store: SettingsStore, page: PageId, language: Observable<string | null>) {
  const stored = store.settings(page);
  const undoStack = createUndoStack();
  const unsaved = unsavedChanges(`${page}:${store.id}`);
  let refusal: DraftState['refusal'] = null;

  function defaults() {
    const usual = editorDefaults(page);
    return { ...usual, currentLang: language.get() ?? usual.currentLang };
  }

  const storedWhole = () => parseSettings(stored.get().settings, defaults()).whole;
  const parts = { store, page, stored: storedWhole, onChange };
  const queue = createSaveQueue({ ...parts, onSaved: (posted, changes) => readBack.after(posted, changes) });
  const readBack = createReadBack({ ...parts, pending: queue.changes, sendAgain: queue.add });

  function compute(): DraftState {
    const { settings: base, failure } = stored.get();
    const whole = queue.changes().reduce(applyChange, storedWhole());
    return {
      loaded: base !== undefined && language.get() !== null,
      whole,
      settings: parseSettings(whole, defaults()).settings,
      onAir: parseSettings(base).settings,
      unsaved: queue.changes().length > 0,
      nothingStored: base === null,
      loadFailure: failure,
      saveFailure: queue.failure(),
      refusal,
      dropped: readBack.dropped(),
      undoLabel: undoStack.next()?.label ?? null,
    };
  }

  function onChange() {
    const [next, before] = [compute(), state.get()];
    if (next.refusal !== before.refusal || !sameJson(next, before)) state.set(next);
  }

  function onStored() {
    const seen = state.get().onAir.hideSubtitles;
    const isOwn = queue.changes().some(({ patch }) => 'hideSubtitles' in patch);
    if (!isOwn && (storedWhole().hideSubtitles === true) !== seen) undoStack.keepVisibility();
    onChange();
    if (state.get().loaded) for (const change of unsaved.take()) void send({ ...change, late: true }, {});
  }

  const state = createValue(compute(), () => {
    const stops = [
      language.subscribe(onStored),
      observe(stored, onStored),
      unsaved.keepOnLeaving(() => (queue.failure() ? queue.changes() : [])),
    ];
    return () => stopAll(stops);
  });

  /** Why a change cannot be made, or `null` if it can. */
  function refusalOf(patch: Patch | Json, base = state.get().whole): string | null {
    const { loaded, whole } = state.get();
    if (!loaded) return `Les réglages de la page ${page} ne sont pas chargés : rien n’est modifié.`;
    const size = kindOf(patch) === 'visibility' ? 0 : jsonBytes(applyChange(whole, { base, patch }));
    const tooLarge = size > LIMITS.settingsBytes && size > jsonBytes(whole);
    return tooLarge ? 'Les réglages dépasseraient 256 Kio : rien n’est modifié. Allégez le glossaire.' : null;
  }

  function send(change: Change, { control, label }: Naming, onRefused?: () => void) {
    return queue.add({
      ...change,
      control,
      onRefused(cause) {
        refusal = {
          text: `Modification refusée et annulée (${label ?? describeChange(change)}) : ${ending(cause)}`,
        };
        onRefused?.();
      },
    });
  }

  return {
    state,
    refusalOf,
    pointer: undoStack.pointer,

    /** Applies a change and saves it. If it is refused, `refusal` says why. */
    async edit(patch: Patch | Json, options: EditOptions = {}): Promise<Outcome> {
      const { whole } = state.get();
      const change = { base: options.base ?? whole, patch };
      const text = refusalOf(patch, change.base);
      if (text) {
        refusal = { text };
        onChange();
        return 'refused';
      }
      if (kindOf(patch) === 'visibility') undoStack.keepVisibility();
      const step =
        kindOf(patch) === 'edit'
          ? undoStack.record(whole, applyChange(whole, change), options, performance.now())
          : undefined;
      return send(change, options, () => undoStack.forget(step));
    },

    /** Resolves to the name of what was undone, once that is stored. */
    async undo(): Promise<string | null> {
      const step = undoStack.pop();
      return step && (await send(step, { label: step.label })) === 'saved' ? step.label : null;
    },
  };
}
