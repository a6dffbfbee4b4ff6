import { type FSWatcher, watch } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { createValue, type Observable, type Stop } from '../../shared/base/observable';

const REWATCH_MS = 1000;

/** `name` is `null` if the system does not say which file has changed. */
interface FolderEvent {
  name: string | null;
}

/** The last change in a folder. The folder may be made, removed or replaced at any time. */
function createFolderEvents(folder: string, onEnd: () => void): Observable<FolderEvent> {
  return createValue<FolderEvent>({ name: null }, (set) => {
    let watcher: FSWatcher | undefined;
    let watchedIdentity: string | undefined;
    let isStopped = false;

    function closeWatcher() {
      watcher?.close();
      watchedIdentity = undefined;
    }

    async function rewatch() {
      try {
        // Some builds of Node abort when they watch a short (8.3) Windows path. A RAM disk has no real one.
        const path = await realpath(folder).catch(() => folder);
        const { ino, birthtimeMs } = await stat(path);
        const identity = `${ino}:${birthtimeMs}`;
        if (isStopped || identity === watchedIdentity) return;
        closeWatcher();
        // Chokidar will not do here: it drops a change that comes right after a truncation.
        watcher = watch(path, (_event, name) => set({ name })).on('error', closeWatcher);
        watchedIdentity = identity;
      } catch {
        closeWatcher();
      }
    }

    const timer = setInterval(rewatch, REWATCH_MS);
    void rewatch();
    return () => {
      isStopped = true;
      clearInterval(timer);
      closeWatcher();
      onEnd();
    };
  });
}

const folders = new Map<string, Observable<FolderEvent>>();

/** Calls `onChange` as soon as the system says that a file has changed, where it does say so. */
export function watchFolder(folder: string, onChange: (name: string | null) => void): Stop {
  const events = folders.get(folder) ?? createFolderEvents(folder, () => folders.delete(folder));
  folders.set(folder, events);
  return events.subscribe(() => onChange(events.get().name));
}

export function watchFile(path: string, onChange: () => void): Stop {
  const wanted = basename(path).toLowerCase();
  return watchFolder(dirname(path), (name) => {
    if (name === null || name.toLowerCase() === wanted) onChange();
  });
}
