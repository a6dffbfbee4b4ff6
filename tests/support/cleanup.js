// What a test or a benchmark has started, ended in reverse order.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const pending = [];

export const later = (action) => void pending.push(action);

export async function cleanUp() {
  const failures = [];
  for (const action of pending.splice(0).reverse()) {
    try {
      await action();
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'surtitre-test-'));
  later(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}
