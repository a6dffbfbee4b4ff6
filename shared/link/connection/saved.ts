import * as v from 'valibot';
import { createSlot } from '../../base/slot';
import { pickKeys } from './keys';
import type { SavedConnection } from './resolve';

const secret = v.optional(
  v.object({ address: v.string(), value: v.string(), replaces: v.optional(v.string()) }),
);

export const savedConnectionSlot = createSlot<SavedConnection>(
  'connection',
  v.object({
    keys: v.pipe(v.unknown(), v.transform(pickKeys)),
    token: secret,
    obsPassword: secret,
    obsWanted: v.optional(v.boolean()),
    obsUntold: v.optional(v.number()),
  }),
);

export const readSavedConnection = (): SavedConnection => savedConnectionSlot.tryRead() ?? { keys: {} };
