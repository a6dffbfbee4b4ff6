import { LIMITS } from '../../shared/base/limits';
import type { PageId } from '../../shared/base/pages';
import type { ScriptMessage } from '../../shared/link/push/protocol';
import type { Data } from '../storage/data';

/** Room for JSON's quotes and escapes. */
export const SCRIPT_JSON_BYTES = 3 * LIMITS.scriptBytes;

export const scriptMessageOf = (
  data: Data,
  page: PageId,
  holds: 'time' | 'edits' | 'all',
): ScriptMessage => ({
  type: 'script',
  clock: Date.now(),
  revision: data.revisions.scripts,
  script: holds === 'all' ? data.scripts[page].loaded.get() : undefined,
  edits: holds === 'time' ? undefined : data.scripts[page].log.get(),
});
