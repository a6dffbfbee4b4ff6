import { LIMITS } from '../shared/limits';
import type { PageId } from '../shared/pages';
import type { ScriptMessage } from '../shared/push/protocol';
import type { Data } from './storage/data';

/** Room for JSON's quotes and escapes. */
export const SCRIPT_JSON_BYTES = 3 * LIMITS.scriptBytes;

export const scriptMessageOf = (data: Data, page: PageId, withScript: boolean): ScriptMessage => ({
  type: 'script',
  clock: Date.now(),
  revision: data.revisions.scripts,
  script: withScript ? data.scripts[page].get() : undefined,
});
