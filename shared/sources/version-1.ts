// Version 1 of the browser's storage kept one note about a text, its last silence, under a name of its own.
import * as v from 'valibot';
import type { PageId } from '../base/pages';
import { createSlot } from '../base/slot';
import type { RankedKeys } from '../link/connection/text-inputs';

/** Reads that note, which a feed starts from if it has none of its own yet. */
export function readVersion1Notes(page: PageId, lang: string, folder: string, keys: RankedKeys): unknown {
  const { obsSource1, obsSource2, current1, history1, current2, history2 } = { ...keys.saved, ...keys.fixed };
  const files = JSON.stringify([folder, { current1, history1, current2, history2 }]);
  const obsSources = JSON.stringify({ 1: obsSource1, 2: obsSource2 });
  return createSlot(`silence:${page}:${lang}:${files}${obsSources}`, v.unknown()).tryRead();
}
