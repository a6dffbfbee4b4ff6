import type { FileNames } from '../../shared/base/pages';
import type { PlacedEdit } from '../../shared/lines/edit';
import type { PageLanguage } from './languages';
import type { PairStep } from './pair';

/** The pair that made a step. */
interface StepOrigin {
  folder: string;
  names: FileNames;
  pageLanguages: PageLanguage[];
  /** Set if what the history holds at its first read was written while no server followed it. */
  isTextMissed: boolean;
}

/** What the text folder tells of its trackers' steps, for the transcripts. */
export interface StepListener {
  onStep(step: PairStep, origin: StepOrigin): void;
  /** Called with the edits that are new, or that apply to other words than they did. */
  onEdits(pageLanguages: PageLanguage[], trackerName: string, edits: PlacedEdit[]): void;
  /** Resolves once all the steps so far are on the disk. */
  flush(): Promise<void>;
}
