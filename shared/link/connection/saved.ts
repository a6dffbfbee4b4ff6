import * as v from 'valibot';
import { createSlot } from '../../base/slot';
import { pickKeys } from './keys';
import type { Saved } from './resolve';

const secret = v.optional(
  v.object({ address: v.string(), value: v.string(), replaces: v.optional(v.string()) }),
);

export const savedSlot = createSlot<Saved>(
  'connection',
  v.object({
    keys: v.pipe(v.unknown(), v.transform(pickKeys)),
    token: secret,
    obsPassword: secret,
    obsWanted: v.optional(v.boolean()),
    obsUntold: v.optional(v.number()),
  }),
);

export const readSaved = (): Saved => savedSlot.peek() ?? { keys: {} };
