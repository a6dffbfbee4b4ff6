import type { Check } from './check';
import { useBackupChecks } from './use-backup-checks';
import { useSettingsChecks } from './use-settings-checks';
import { useSourceChecks } from './use-source-checks';
import { useTextChecks } from './use-text-checks';

/** The rows of the checklist, which answer "why is nothing showing?". */
export const useChecks = (): Check[] => [
  ...useTextChecks(),
  ...useSourceChecks(),
  ...useSettingsChecks(),
  ...useBackupChecks(),
];
