// The dock's one undo history, for both pages and for every kind of change: a style, a list, a line or a cue.
import { isRecord, type Json } from '../../shared/base/json';
import { lastOf } from '../../shared/base/lists';
import { createValue } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { isEmptyPatch, mergePatches } from '../../shared/settings/patch';
import {
  buildInverse,
  type Change,
  classifyPatch,
  diffList,
  getShow,
  withoutActs,
  withoutVisibility,
} from './change';

const MAX_STEPS = 100;
/** Arrow keys on a slider make one step while they come this fast. */
const SAME_GESTURE_MS = 800;

export interface Step {
  page: PageId;
  /** What the operator did, in French. */
  label: string;
  /** The name of a slider or a picker. Its successive changes make one step. */
  control?: string;
  /** For a step in the settings, the change that undoes it. That change leaves other docks' work alone. */
  change?: Change;
  /** Resolves to whether the step has been undone and the result stored. */
  takeBack(step: Step): Promise<boolean>;
}

/**
 * The list of line edits that undoes the step from `before` to `after`. A new edit is not deleted but given
 * `text: null`, which puts its line back: running pages remember an edit that merely leaves the list.
 */
function revertLineEdits(before: Json, after: Json): unknown[] {
  const { edits } = getShow(before);
  const former = Array.isArray(edits) ? edits.filter(isRecord) : [];
  const changed = [...diffList('edits', edits, getShow(after).edits).put.values()].filter(isRecord);
  const added = changed.filter(({ id }) => former.every((edit) => edit.id !== id));
  return [...former, ...added.map((edit) => ({ ...edit, text: null }))];
}

/**
 * The change that undoes `patch`, which led from `before` to `after`. A hide, a clear or a message is never
 * undone.
 */
export function findUndo(before: Json, after: Json, patch: Json): Change | undefined {
  let undo = withoutActs(buildInverse(before, after).patch);
  if (classifyPatch(patch) === 'visibility') undo = withoutVisibility(undo);
  const isLineEdit = Object.keys(getShow(patch)).join() === 'edits';
  if (isLineEdit) undo = { ...undo, show: { edits: revertLineEdits(before, after) } };
  return isEmptyPatch(undo) ? undefined : { base: after, patch: undo };
}

/** Whether another dock, or a new session, has since changed a line's edit that this change would undo. */
export function isOvertaken({ base, patch }: Change, present: Json): boolean {
  if (!('edits' in getShow(patch))) return false;
  const toUndo = diffList('edits', getShow(base).edits, getShow(patch).edits).put;
  const { put, removed } = diffList('edits', getShow(base).edits, getShow(present).edits);
  return [...toUndo.keys()].some((id) => put.has(id) || removed.has(id));
}

const unmasksWord = ({ base, patch }: Change) =>
  'masked' in getShow(patch) &&
  diffList('masked', getShow(base).masked, getShow(patch).masked).removed.size > 0;

export type History = ReturnType<typeof createHistory>;

export function createHistory() {
  let steps: Step[] = [];
  const next = createValue<Step | undefined>(undefined);
  /** When the last step's slider or picker last moved, if it may still be moving. */
  let controlMovedAt: number | null = null;
  let isPointerDown = false;
  /** Whether the last thing done is one that cannot be undone, such as a clear. */
  let hasJustActed = false;

  function setSteps(newSteps: Step[]) {
    steps = newSteps.slice(-MAX_STEPS);
    next.set(lastOf(steps));
  }

  function isSameGesture(last: Step, step: Step): boolean {
    if (controlMovedAt === null || last.control !== step.control || last.page !== step.page) return false;
    return isPointerDown || performance.now() - controlMovedAt < SAME_GESTURE_MS;
  }

  return {
    /** The step that `undo` would take back. */
    next,

    /** Adds a step, or merges it into the last one if it continues that gesture. Returns the one that holds it. */
    record(step: Step): Step {
      hasJustActed = false;
      const last = lastOf(steps);
      const continuesLast = last !== undefined && isSameGesture(last, step);
      controlMovedAt = step.control ? performance.now() : null;
      if (continuesLast && last.change && step.change) {
        last.change = { ...last.change, patch: mergePatches(step.change.patch, last.change.patch) };
        return last;
      }
      setSteps([...steps, step]);
      return step;
    },

    /** Call this when a page is shown or hidden: undoing an earlier preset must then leave its visibility alone. */
    keepVisibility(page: PageId) {
      for (const { change } of steps.filter((step) => step.page === page))
        if (change) change.patch = withoutVisibility(change.patch);
      setSteps(steps.filter(({ change }) => !change || !isEmptyPatch(change.patch)));
    },

    noteAct() {
      hasJustActed = true;
    },

    /**
     * Ctrl+Z just after a clear is probably meant for the clear, which cannot be undone. If it would unmask a
     * word instead, this is true, once.
     */
    needsWarning(): boolean {
      const change = lastOf(steps)?.change;
      const isRisky = hasJustActed && change !== undefined && unmasksWord(change);
      hasJustActed = false;
      return isRisky;
    },

    forget(step: Step | undefined) {
      controlMovedAt = null;
      setSteps(steps.filter((each) => each !== step));
    },

    /** A drag is one step however long it pauses, and the next drag is another. */
    notePointer(isDown: boolean) {
      isPointerDown = isDown;
      controlMovedAt = null;
    },

    /** Resolves to the step that was undone, once that is stored. */
    async undo(): Promise<Step | null> {
      const step = lastOf(steps);
      controlMovedAt = null;
      setSteps(steps.slice(0, -1));
      const isUndone = await step?.takeBack(step);
      hasJustActed = false;
      return step && isUndone ? step : null;
    },
  };
}
