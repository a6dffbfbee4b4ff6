import { LIMITS } from '../../shared/base/limits';
import type { PageId } from '../../shared/base/pages';
import type { ScriptMessage } from '../../shared/link/push/protocol';
import type { Data } from '../storage/data';

/** The most that a script weighs as JSON, with its quotes and escapes. */
export const SCRIPT_JSON_BYTES = 3 * LIMITS.scriptBytes;

/** Every message has the server's clock. `edits` adds the script's edits, and `all` the script too. */
export const makeScriptMessage = (
  data: Data,
  page: PageId,
  content: 'time' | 'edits' | 'all',
): ScriptMessage => ({
  type: 'script',
  clock: Date.now(),
  revision: data.revisions.scripts,
  script: content === 'all' ? data.scripts[page].loaded.get() : undefined,
  edits: content === 'time' ? undefined : data.scripts[page].log.get(),
});
