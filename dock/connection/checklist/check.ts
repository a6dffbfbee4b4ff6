import type { ReactNode } from 'react';
import type { Tone } from '../../state/air';

/** What mends a fault, or leads to where that is done. */
export type Cure = [label: string, action: () => unknown];

/** One row of the checklist. An `error` is also named on the other tabs. With no tone, nothing is known or wrong. */
export interface Check {
  tone?: Tone;
  title: string;
  detail?: ReactNode;
  cures?: Cure[];
  /** Another way to mend it. */
  footer?: ReactNode;
}

type Absent = false | null | undefined | '';

/** The checks that apply, else `otherwise`. */
export function applying(checks: (Check | Absent)[], otherwise?: Check): Check[] {
  const found = checks.filter((check): check is Check => Boolean(check));
  return found.length > 0 || !otherwise ? found : [otherwise];
}
