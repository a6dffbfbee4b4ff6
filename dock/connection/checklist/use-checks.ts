import type { Check } from './check';
import { useBackupChecks } from './use-backup-checks';
import { useSettingsChecks } from './use-settings-checks';
import { useSourceChecks } from './use-source-checks';
import { useTextChecks } from './use-text-checks';

/** The answers to "why is nothing showing?": the text, the source, the settings. */
export const useChecks = (): Check[] => [
  ...useTextChecks(),
  ...useSourceChecks(),
  ...useSettingsChecks(),
  ...useBackupChecks(),
];
