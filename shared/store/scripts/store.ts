import type { Observable } from '../../base/observable';
import type { PageId } from '../../base/pages';
import type { Script } from '../../settings/script';
import type { EditRequest } from '../../settings/script-edits';

/** Where the scripts live. Every promise rejects with a French cause. */
export interface ScriptStore {
  /** Whether overlays can read the scripts, which they must do to play a timed one. */
  canPlay: boolean;
  /** The clock on which timed scripts play, in milliseconds. It is right once a script is loaded. */
  now(): number;
  /** `undefined` until the store has answered, `null` while it holds none. */
  script(page: PageId): Observable<Script | null | undefined>;
  /** Once `save` or `edit` resolves, `script(page)` holds the change, or something newer. */
  save(page: PageId, script: Script | null): Promise<void>;
  edit(page: PageId, request: EditRequest): Promise<void>;
}
