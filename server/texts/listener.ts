import type { FileNames } from '../../shared/base/pages';
import type { PlacedEdit } from '../../shared/lines/edit';
import type { PageLanguage } from './languages';
import type { PairStep } from './pair';

/** Whoever writes the transcripts. */
export interface StepListener {
  /** `unseen` is set if what the history holds at its first read came while no server was looking. */
  onStep(
    step: PairStep,
    about: { folder: string; names: FileNames; readers: PageLanguage[]; unseen: boolean },
  ): void;
  /** Edits that are new, or that cover other words than they did. */
  onEdits(readers: PageLanguage[], trackerName: string, edits: PlacedEdit[]): void;
  /** Resolves once all the steps so far are on the disk. */
  flush(): Promise<void>;
}
