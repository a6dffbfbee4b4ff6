import type { ReactNode } from 'react';
import type { Tone } from '../../state/air';

/** A button that mends a fault, or that leads to where it is mended. */
export type Cure = [label: string, action: () => unknown];

/** One row of the checklist. An `error` also shows on the other tabs. A row with no tone is neither good nor bad. */
export interface Check {
  tone?: Tone;
  title: string;
  detail?: ReactNode;
  cures?: Cure[];
  /** Shown under the cures, for another way to mend the fault. */
  footer?: ReactNode;
}

type Absent = false | null | undefined | '';

/** Drops the checks whose condition is false. If none is left, gives `fallback`. */
export function keepApplicable(checks: (Check | Absent)[], fallback?: Check): Check[] {
  const applicable = checks.filter((check): check is Check => Boolean(check));
  return applicable.length > 0 || !fallback ? applicable : [fallback];
}
