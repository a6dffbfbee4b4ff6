// One page's settings as the operator sees them: what the store holds, plus the changes not yet saved.
import { countJsonBytes, type Json, sameJson } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { createValue, type Observable, observe, stopAll, type Value } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { parseSettings } from '../../shared/settings/parse';
import type { Patch } from '../../shared/settings/patch';
import { editorDefaults, type Settings } from '../../shared/settings/schema';
import type { SettingsStore } from '../../shared/store/settings/store';
import { toSentenceEnd } from '../base/wording';
import { applyChange, buildInverse, type Change, classifyPatch } from './change';
import { describeChange } from './describe';
import { createReadBack } from './read-back';
import { createSaveQueue, type Outcome, type SaveFailure } from './save-queue';
import { findUndo, type History, isOvertaken, type Step } from './undo';
import { createUnsavedStash } from './unsaved';

export interface EditedSettings {
  /** Until this is true, nothing can be edited: a save would overwrite settings that were never seen. */
  loaded: boolean;
  /** The settings as the whole object that a post sends, unknown fields included. */
  whole: Json;
  settings: Settings;
}

export interface PageState extends EditedSettings {
  /** The stored settings as the overlay reads them: with its defaults, and without the unsaved changes. */
  onAir: Settings;
  unsaved: boolean;
  nothingStored: boolean;
  loadFailure: string | null;
  saveFailure: SaveFailure | null;
  /** Why the last refused change was refused. It is a new object each time, so that a repeat shows again. */
  refusal: { text: string } | null;
  /** The groups (`extras`, `show`) that the API accepted but did not store. */
  dropped: string[];
}

export interface EditOptions {
  /** The name of a slider or a picker. Its successive changes make one undo step. */
  control?: string;
  /** What the operator did, in French. By default it is worked out from the fields that changed. */
  label?: string;
  /** The settings that the operator was looking at, if they are older than the present ones. */
  base?: Json;
  /** Set for a change made outside this page's editor: with no stored language, the page keeps the overlay's. */
  keepsLanguage?: boolean;
  /** Set for a change that follows from another, and so has no undo step of its own. */
  isFollowUp?: boolean;
}

export interface PageSettings {
  state: Observable<PageState>;
  /** The part of `state` that controls show. It changes once for a change, and not again as that is saved. */
  edited: Observable<EditedSettings>;
  /** Says why a patch cannot be applied, or gives `null` if it can. */
  findRefusal(patch: Patch | Json): string | null;
  /** Applies a patch and saves it. If it is refused, `refusal` in the state says why. */
  edit(patch: Patch | Json, options?: EditOptions): Promise<Outcome>;
}

function explainRefusal(
  page: PageId,
  { loaded, whole }: EditedSettings,
  patch: Patch | Json,
  base = whole,
): string | null {
  if (!loaded) return `Les réglages de la page ${page} ne sont pas chargés : rien n’est modifié.`;
  if (classifyPatch(patch) === 'visibility') return null;
  const size = countJsonBytes(applyChange(whole, { base, patch }));
  const isTooLarge = size > LIMITS.settingsBytes && size > countJsonBytes(whole);
  return isTooLarge ? 'Les réglages dépasseraient 256 Kio : rien n’est modifié. Allégez le glossaire.' : null;
}

function followEdited(state: Observable<PageState>): Observable<EditedSettings> {
  const pickEdited = ({ loaded, whole, settings }: EditedSettings) => ({ loaded, whole, settings });
  const edited: Value<EditedSettings> = createValue(pickEdited(state.get()), (set) =>
    observe(state, (next) => {
      if (!sameJson(pickEdited(next), edited.get())) set(pickEdited(next));
    }),
  );
  return edited;
}

/** `startLanguage` is used if no language is stored. `onOwnChange` hears of each change that this dock makes. */
export function createPageSettings(
  store: SettingsStore,
  page: PageId,
  startLanguage: Observable<string | null>,
  history: History,
  onOwnChange: (patch: Json) => void = () => {},
): PageSettings {
  const stored = store.settings(page);
  const stash = createUnsavedStash(`${page}:${store.id}`);
  let refusal: PageState['refusal'] = null;
  /** The overlay's language, once a change with `keepsLanguage` has made it the editor's default too. */
  let keptLanguage: string | undefined;

  function getDefaults() {
    const usual = editorDefaults(page);
    return { ...usual, currentLang: keptLanguage ?? startLanguage.get() ?? usual.currentLang };
  }

  const getStored = () => parseSettings(stored.get().settings, getDefaults()).whole;
  const hasUnsaved = (): boolean => queue.getChanges().length > 0;
  const common = { store, page, getStored, onChange: updateState };
  const queue = createSaveQueue({
    ...common,
    onSaved: (posted, changes) => readBack.checkSave(posted, changes),
  });
  const readBack = createReadBack({ ...common, hasUnsaved, sendAgain: queue.add });

  function computeState(): PageState {
    const { settings: storedSettings, failure } = stored.get();
    const whole = queue.getChanges().reduce(applyChange, getStored());
    return {
      loaded: storedSettings !== undefined && startLanguage.get() !== null,
      whole,
      settings: parseSettings(whole, getDefaults()).settings,
      onAir: parseSettings(storedSettings).settings,
      unsaved: hasUnsaved(),
      nothingStored: storedSettings === null,
      loadFailure: failure,
      saveFailure: queue.getFailure(),
      refusal,
      dropped: readBack.getDroppedGroups(),
    };
  }

  function updateState() {
    const next = computeState();
    const previous = state.get();
    if (next.refusal !== previous.refusal || !sameJson(next, previous)) state.set(next);
  }

  function onStored() {
    const wasHidden = state.get().onAir.hideSubtitles;
    const isHidden = getStored().hideSubtitles === true;
    const isSetHere = queue.getChanges().some(({ patch }) => 'hideSubtitles' in patch);
    if (isHidden !== wasHidden && !isSetHere) history.keepVisibility(page);
    updateState();
    if (state.get().loaded) for (const change of stash.take()) void send({ ...change, isLate: true }, {});
  }

  const state = createValue(computeState(), () => {
    const stops = [
      startLanguage.subscribe(onStored),
      observe(stored, onStored),
      stash.keepOnLeaving(() => (queue.getFailure() ? queue.getChanges() : [])),
    ];
    return () => stopAll(stops);
  });

  function send(change: Change, { control, label }: EditOptions, onRefused?: () => void) {
    const outcome = queue.add({
      ...change,
      control,
      onRefused(cause) {
        refusal = {
          text: `Modification refusée et annulée (${label ?? describeChange(change)}) : ${toSentenceEnd(cause)}`,
        };
        onRefused?.();
      },
    });
    onOwnChange(change.patch);
    return outcome;
  }

  function refuse(text: string) {
    refusal = { text };
    updateState();
    return 'refused' as const;
  }

  async function takeBack({ change, label }: Step): Promise<boolean> {
    if (!change) return false;
    const outcome = isOvertaken(change, state.get().whole)
      ? refuse(`Rien n’est annulé (${label}) : cette ligne a changé depuis.`)
      : await send(change, { label });
    return outcome === 'saved';
  }

  function recordUndoStep(change: Change, { control, label }: EditOptions): Step | undefined {
    const { whole, onAir, unsaved } = state.get();
    // A first change may also switch the page to its editor's language, and undoing it must switch back.
    const before = unsaved ? whole : { ...whole, currentLang: onAir.currentLang };
    const after = applyChange(whole, change);
    const undo = findUndo(before, after, change.patch);
    if (!undo) return undefined;
    // The label names only what the undo takes back, which may be less than the whole change.
    const redo = buildInverse(after, applyChange(after, undo));
    return history.record({ page, control, label: label ?? describeChange(redo), change: undo, takeBack });
  }

  async function edit(patch: Patch | Json, options: EditOptions = {}): Promise<Outcome> {
    const reason = explainRefusal(page, state.get(), patch, options.base);
    if (reason) return refuse(reason);
    if (options.keepsLanguage && !state.get().unsaved) {
      keptLanguage = state.get().onAir.currentLang;
      updateState();
    }
    const change = { base: options.base ?? state.get().whole, patch };
    if (options.isFollowUp) return send(change, options);
    const kind = classifyPatch(patch);
    if (kind === 'visibility') history.keepVisibility(page);
    const step = recordUndoStep(change, options);
    if (!step && kind !== 'setting') history.noteAct();
    return send(change, options, () => history.forget(step));
  }

  return {
    state,
    edited: followEdited(state),
    findRefusal: (patch) => explainRefusal(page, state.get(), patch),
    edit,
  };
}
