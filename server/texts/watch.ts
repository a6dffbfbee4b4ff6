import { type FSWatcher, watch } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { createValue, type Observable, type Stop } from '../../shared/base/observable';

const REWATCH_MS = 1000;

/** The last change in a folder. The folder may be made, removed or replaced at any time. */
function folderEvents(folder: string, onEnd: () => void): Observable<{ name: string | null }> {
  return createValue<{ name: string | null }>({ name: null }, (set) => {
    let watcher: FSWatcher | undefined;
    let watched: string | undefined;
    let stopped = false;

    function forget() {
      watcher?.close();
      watched = undefined;
    }

    async function rewatch() {
      try {
        // Some builds of Node abort when they watch a short (8.3) Windows path. A RAM disk has no real one.
        const path = await realpath(folder).catch(() => folder);
        const { ino, birthtimeMs } = await stat(path);
        const identity = `${ino}:${birthtimeMs}`;
        if (stopped || identity === watched) return;
        forget();
        // `fs.watch` itself: chokidar drops a change that comes right after a truncation.
        watcher = watch(path, (_event, name) => set({ name })).on('error', forget);
        watched = identity;
      } catch {
        forget();
      }
    }

    const timer = setInterval(rewatch, REWATCH_MS);
    void rewatch();
    return () => {
      stopped = true;
      clearInterval(timer);
      forget();
      onEnd();
    };
  });
}

const folders = new Map<string, Observable<{ name: string | null }>>();

/** Calls `onChange` as soon as the system says that a file has changed, where it does say so. */
export function watchFolder(folder: string, onChange: (name: string | null) => void): Stop {
  const events = folders.get(folder) ?? folderEvents(folder, () => folders.delete(folder));
  folders.set(folder, events);
  return events.subscribe(() => onChange(events.get().name));
}

export function watchFile(path: string, onChange: () => void): Stop {
  const wanted = basename(path).toLowerCase();
  return watchFolder(dirname(path), (name) => (name === null || name.toLowerCase() === wanted) && onChange());
}
