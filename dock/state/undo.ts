// The dock's one history of edits: those of both pages, whether to the style, a list, a line or a cue.
import { isRecord, type Json } from '../../shared/base/json';
import { lastOf } from '../../shared/base/lists';
import { createValue } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { isEmptyPatch, mergePatches } from '../../shared/settings/patch';
import { type Change, inverse, listChanges, showOf, withoutActs, withoutVisibility } from './change';

const MAX_STEPS = 100;
/** Arrow keys on a slider make one step while they come this fast. */
const SAME_GESTURE_MS = 800;

export interface Step {
  page: PageId;
  /** What the operator did. */
  label: string;
  /** Names a slider or a picker, whose run of changes is one step. */
  control?: string;
  /** For an edit of the settings, the change that takes it back. It leaves other docks' edits alone. */
  change?: Change;
  /** Resolves to whether the edit has been taken back, and that is stored. */
  takeBack(step: Step): Promise<boolean>;
}

/** A line's edit is taken back by putting the line back: running pages remember one that only leaves the list. */
function findFormerEdits(before: Json, after: Json): unknown[] {
  const former = showOf(before).edits;
  const putBack = [...listChanges('edits', former, showOf(after).edits).put.values()].filter(isRecord);
  const kept = Array.isArray(former) ? former.filter(isRecord) : [];
  const added = putBack.filter(({ id }) => kept.every((edit) => edit.id !== id));
  return [...kept, ...added.map((edit) => ({ ...edit, text: null }))];
}

/** The change that takes back what a patch has made of `before`. A hide, a clear or a message stays. */
export function findUndo(before: Json, after: Json, patch: Json): Change | undefined {
  const fields = withoutActs(inverse(before, after).patch);
  const isLineEdit = Object.keys(showOf(patch)).join() === 'edits';
  const isHide = Object.keys(patch).join() === 'hideSubtitles';
  const kept = isHide ? withoutVisibility(fields) : fields;
  const undo = isLineEdit ? { ...kept, show: { edits: findFormerEdits(before, after) } } : kept;
  return isEmptyPatch(undo) ? undefined : { base: after, patch: undo };
}

/** Whether another dock, or a new session, has since changed a line's edit that this change would take back. */
export function isOvertaken({ base, patch }: Change, present: Json): boolean {
  if (!('edits' in showOf(patch))) return false;
  const own = listChanges('edits', showOf(base).edits, showOf(patch).edits).put;
  const since = listChanges('edits', showOf(base).edits, showOf(present).edits);
  return [...own.keys()].some((id) => since.put.has(id) || since.removed.has(id));
}

const unmasks = ({ base, patch }: Change) =>
  'masked' in showOf(patch) &&
  listChanges('masked', showOf(base).masked, showOf(patch).masked).removed.size > 0;

export type History = ReturnType<typeof createHistory>;

export function createHistory() {
  let steps: Step[] = [];
  const next = createValue<Step | undefined>(undefined);
  /** When the last step's slider or picker last moved, if it may still be moving. */
  let movedAt: number | null = null;
  let pointerDown = false;
  /** Whether the last thing done is one that cannot be undone, such as a clear. */
  let hasJustActed = false;

  function keep(kept: Step[]) {
    steps = kept.slice(-MAX_STEPS);
    next.set(lastOf(steps));
  }

  return {
    /** What undoing would take back. */
    next,

    /** Returns the step that holds the edit, which may be the last one. */
    record(step: Step): Step {
      hasJustActed = false;
      const last = lastOf(steps);
      const isMoving = movedAt !== null && (pointerDown || performance.now() - movedAt < SAME_GESTURE_MS);
      movedAt = step.control ? performance.now() : null;
      if (
        isMoving &&
        last?.change &&
        step.change &&
        last.control === step.control &&
        last.page === step.page
      ) {
        last.change = { ...last.change, patch: mergePatches(step.change.patch, last.change.patch) };
        return last;
      }
      keep([...steps, step]);
      return step;
    },

    /** Someone has shown or hidden a page since: undoing a preset's load must leave that alone. */
    keepVisibility(page: PageId) {
      for (const { change } of steps.filter((step) => step.page === page))
        if (change) change.patch = withoutVisibility(change.patch);
      keep(steps.filter(({ change }) => !change || !isEmptyPatch(change.patch)));
    },

    noteAct() {
      hasJustActed = true;
    },

    /** True once, if undoing now would more likely be meant for that act, and would let a masked word through. */
    needsWarning(): boolean {
      const change = lastOf(steps)?.change;
      const isRisky = hasJustActed && change !== undefined && unmasks(change);
      hasJustActed = false;
      return isRisky;
    },

    forget: (step: Step | undefined) => keep(steps.filter((each) => each !== step)),

    /** A drag is one step however long it pauses, and the next drag is another. */
    pointer(down: boolean) {
      pointerDown = down;
      movedAt = null;
    },

    /** Resolves to the step that was undone, once that is stored. */
    async undo(): Promise<Step | null> {
      const step = lastOf(steps);
      movedAt = null;
      keep(steps.slice(0, -1));
      const isUndone = await step?.takeBack(step);
      hasJustActed = false;
      return (isUndone && step) || null;
    },
  };
}
