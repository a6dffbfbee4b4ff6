import { isRecord, type Json } from '../../shared/json';
import { diffSettings, isEmptyPatch, mergePatches } from '../../shared/settings/patch';

const MAX_STEPS = 100;
/** Arrow keys on a slider make one step while they come this fast. */
const SAME_GESTURE_MS = 800;

/** A hide, a clear and a message are acts of the show: undoing one would put text back on air. */
function withoutActs({ hideSubtitles: _hidden, show, ...patch }: Json): Json {
  const { message: _message, cleared: _cleared, ...rest } = isRecord(show) ? show : {};
  return isEmptyPatch(rest) ? patch : { ...patch, show: rest };
}

/** Each step is the patch that takes one edit back, so undoing leaves other docks' edits alone. */
export function createUndoStack() {
  const steps: Json[] = [];
  let gesture: { control: string; at: number } | null = null;
  let pointerDown = false;

  return {
    /** `control` names a slider or a picker, whose run of changes is one step. */
    record(before: Json, after: Json, control: string | undefined, now: number) {
      const step = withoutActs(diffSettings(after, before));
      if (isEmptyPatch(step)) return;
      const continues =
        control && gesture?.control === control && (pointerDown || now - gesture.at < SAME_GESTURE_MS);
      steps.push(continues ? mergePatches(step, steps.pop() ?? {}) : step);
      if (steps.length > MAX_STEPS) steps.shift();
      gesture = control ? { control, at: now } : null;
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
    isEmpty: () => steps.length === 0,
  };
}
