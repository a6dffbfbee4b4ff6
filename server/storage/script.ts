// A page's script: the list as it was loaded, and the edits made to it since, each in a file of its own.
import { createValue } from '../../shared/base/observable';
import type { Script } from '../../shared/settings/script';
import { addCueEdit, type EditLog, type EditRequest, withCueEdits } from '../../shared/settings/script-edits';
import { createQueue } from '../base/queue';
import type { DataFile } from './data-file';

export function joinScript(loaded: DataFile<Script | null>, log: DataFile<EditLog | null>) {
  const enqueue = createQueue();
  const read = () => withCueEdits(loaded.get(), log.get());
  const script = createValue(read());
  for (const file of [loaded, log]) file.subscribe(() => script.set(read()));

  return {
    get: script.get,
    subscribe: script.subscribe,
    loaded,
    log,
    save: (next: Script | null) =>
      enqueue(async () => {
        await loaded.update(() => next);
        if (log.get()) await log.update(() => null);
      }),
    edit: (request: EditRequest) =>
      enqueue(() => log.update((editLog) => addCueEdit(script.get(), editLog, request))),
  };
}
