import type { Json } from '../../shared/base/json';
import { lastOf } from '../../shared/base/lists';
import { isEmptyPatch, mergePatches } from '../../shared/settings/patch';
import { type Change, inverse, withoutActs, withoutVisibility } from './change';
import { describeChange } from './describe';

const MAX_STEPS = 100;
/** Arrow keys on a slider make one step while they come this fast. */
const SAME_GESTURE_MS = 800;

/** The change that takes one edit back, and that edit's name. */
export interface Step extends Change {
  label: string;
}

export interface Naming {
  /** Names a slider or a picker, whose run of changes is one step. */
  control?: string;
  /** What the operator did, where the fields that it changed do not say it. */
  label?: string;
}

/** A step only touches what its edit did, so undoing leaves other docks' edits alone. */
export function createUndoStack() {
  let steps: Step[] = [];
  let gesture: { control: string; at: number } | null = null;
  let pointerDown = false;

  return {
    record(before: Json, after: Json, { control, label }: Naming, now: number): Step | undefined {
      const patch = withoutActs(inverse(before, after).patch);
      if (isEmptyPatch(patch)) return undefined;
      const last = lastOf(steps);
      const continues =
        control && gesture?.control === control && (pointerDown || now - gesture.at < SAME_GESTURE_MS);
      gesture = control ? { control, at: now } : null;
      if (last && continues) return Object.assign(last, { patch: mergePatches(patch, last.patch) });
      const step = { base: after, patch, label: label ?? describeChange(inverse(after, before)) };
      steps = [...steps, step].slice(-MAX_STEPS);
      return step;
    },
    /** Someone has shown or hidden the text since: undoing a preset's load must leave that alone. */
    keepVisibility() {
      for (const step of steps) step.patch = withoutVisibility(step.patch);
      steps = steps.filter(({ patch }) => !isEmptyPatch(patch));
    },
    forget(step: Step | undefined) {
      steps = steps.filter((each) => each !== step);
    },
    /** A drag is one step however long it pauses, and the next drag is another. */
    pointer(down: boolean) {
      pointerDown = down;
      gesture = null;
    },
    pop() {
      gesture = null;
      return steps.pop();
    },
    next: () => lastOf(steps),
  };
}
