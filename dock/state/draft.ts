// One page's settings as the operator sees them: what the store holds, plus the changes on their way.
import { type Json, jsonBytes, sameJson } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { createValue, type Observable, observe, stopAll, type Value } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { parseSettings } from '../../shared/settings/parse';
import type { Patch } from '../../shared/settings/patch';
import { editorDefaults, type Settings } from '../../shared/settings/schema';
import type { SettingsStore } from '../../shared/store/settings/store';
import { ending } from '../base/wording';
import { applyChange, type Change, inverse, kindOf } from './change';
import { describeChange } from './describe';
import { createReadBack } from './read-back';
import { createSaveQueue, type Outcome, type SaveFailure } from './save-queue';
import { findUndo, type History, isOvertaken, type Step } from './undo';
import { unsavedChanges } from './unsaved';

export interface Edited {
  /** Until this is true, nothing can be edited: a save would overwrite settings that were never seen. */
  loaded: boolean;
  /** The whole object, as it is posted. */
  whole: Json;
  settings: Settings;
}

export interface DraftState extends Edited {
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
}

export interface EditOptions {
  /** Names a slider or a picker, whose run of changes is one step. */
  control?: string;
  /** What the operator did, where the fields that it changed do not say it. */
  label?: string;
  /** The settings that the operator was looking at, where they are older than the present ones. */
  base?: Json;
  /** Set for what is not done in this page's editor: a page with no stored language then stays in the overlay's. */
  keepsLanguage?: boolean;
  /** Set for what follows from another edit, and is undone with that one. */
  isFollowUp?: boolean;
}

export type Draft = ReturnType<typeof createDraft>;

/** `language` is the one to start from if none is stored. `onOwnChange` is told of each change that is made here. */
export function createDraft(
  store: SettingsStore,
  page: PageId,
  language: Observable<string | null>,
  history: History,
  onOwnChange: (patch: Json) => void = () => {},
) {
  const stored = store.settings(page);
  const unsaved = unsavedChanges(`${page}:${store.id}`);
  let refusal: DraftState['refusal'] = null;
  let keptLanguage: string | undefined;

  function defaults() {
    const usual = editorDefaults(page);
    return { ...usual, currentLang: keptLanguage ?? language.get() ?? usual.currentLang };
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
    };
  }

  function onChange() {
    const [next, before] = [compute(), state.get()];
    if (next.refusal !== before.refusal || !sameJson(next, before)) state.set(next);
  }

  function onStored() {
    const seen = state.get().onAir.hideSubtitles;
    const isOwn = queue.changes().some(({ patch }) => 'hideSubtitles' in patch);
    if (!isOwn && (storedWhole().hideSubtitles === true) !== seen) history.keepVisibility(page);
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

  // Apart from the rest, so that the controls are drawn once for an edit, and not again as it is saved.
  const readEdited = ({ loaded, whole, settings }: Edited): Edited => ({ loaded, whole, settings });
  const edited: Value<Edited> = createValue(readEdited(state.get()), (set) =>
    observe(state, (next) => {
      if (!sameJson(readEdited(next), edited.get())) set(readEdited(next));
    }),
  );

  /** Why a change cannot be made, or `null` if it can. */
  function refusalOf(patch: Patch | Json, base = state.get().whole): string | null {
    const { loaded, whole } = state.get();
    if (!loaded) return `Les réglages de la page ${page} ne sont pas chargés : rien n’est modifié.`;
    const size = kindOf(patch) === 'visibility' ? 0 : jsonBytes(applyChange(whole, { base, patch }));
    const tooLarge = size > LIMITS.settingsBytes && size > jsonBytes(whole);
    return tooLarge ? 'Les réglages dépasseraient 256 Kio : rien n’est modifié. Allégez le glossaire.' : null;
  }

  function send(change: Change, { control, label }: EditOptions, onRefused?: () => void) {
    const outcome = queue.add({
      ...change,
      control,
      onRefused(cause) {
        refusal = {
          text: `Modification refusée et annulée (${label ?? describeChange(change)}) : ${ending(cause)}`,
        };
        onRefused?.();
      },
    });
    onOwnChange(change.patch);
    return outcome;
  }

  function refuse(text: string) {
    refusal = { text };
    onChange();
    return 'refused' as const;
  }

  async function takeBack({ change, label }: Step): Promise<boolean> {
    if (!change) return false;
    const outcome = isOvertaken(change, state.get().whole)
      ? refuse(`Rien n’est annulé (${label}) : cette ligne a changé depuis.`)
      : await send(change, { label });
    return outcome === 'saved';
  }

  /** A first change may also switch the page to its editor's language, and undoing it switches back. */
  function record(change: Change, { control, label }: EditOptions): Step | undefined {
    const { whole, onAir, unsaved } = state.get();
    const after = applyChange(whole, change);
    const undo = findUndo(
      unsaved ? whole : { ...whole, currentLang: onAir.currentLang },
      after,
      change.patch,
    );
    if (!undo) return undefined;
    const done = inverse(after, applyChange(after, undo));
    return history.record({ page, control, label: label ?? describeChange(done), change: undo, takeBack });
  }

  return {
    state,
    edited,
    refusalOf,

    /** Applies a change and saves it. If it is refused, `refusal` says why. */
    async edit(patch: Patch | Json, options: EditOptions = {}): Promise<Outcome> {
      const text = refusalOf(patch, options.base);
      if (text) return refuse(text);
      if (options.keepsLanguage && !state.get().unsaved) {
        keptLanguage = state.get().onAir.currentLang;
        onChange();
      }
      const change = { base: options.base ?? state.get().whole, patch };
      if (options.isFollowUp) return send(change, options);
      if (kindOf(patch) === 'visibility') history.keepVisibility(page);
      const step = record(change, options);
      if (!step && kindOf(patch) !== 'edit') history.noteAct();
      return send(change, options, () => history.forget(step));
    },
  };
}
