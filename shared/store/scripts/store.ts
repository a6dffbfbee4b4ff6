import type { Observable } from '../../base/observable';
import type { PageId } from '../../base/pages';
import type { Script } from '../../settings/script';
import type { EditRequest } from '../../settings/script-edits';

/** Where the scripts live. Every promise rejects with a French cause. */
export interface ScriptStore {
  /** Whether overlays can read them, as timed play needs. */
  plays: boolean;
  /** The clock that plays go by, in milliseconds. It is right once a script is loaded. */
  now(): number;
  /** `undefined` until the store has answered, `null` while it holds none. */
  script(page: PageId): Observable<Script | null | undefined>;
  /** Once either resolves, `script(page)` holds the change, or something newer. */
  save(page: PageId, script: Script | null): Promise<void>;
  edit(page: PageId, request: EditRequest): Promise<void>;
}
