import * as v from 'valibot';
import { isRecord, type Json } from '../json';
import { feedSchema } from '../text/feed';

/** One socket per subject, named in the query: the server only ever sends. */
export const PUSH_PATH = 'push';
export const HEARTBEAT_MS = 3000;
/** Two missed heartbeats, and a margin. */
export const SILENCE_MS = 7000;

export const settingsMessage = v.object({
  type: v.literal('settings'),
  settings: v.nullable(v.custom<Json>(isRecord)),
  /** Grows at each save. */
  revision: v.number(),
  /** Changes with the preset list. */
  presets: v.number(),
});

/** A file that has not changed since the last message is left out. */
export const textMessage = v.object({
  type: v.literal('text'),
  files: v.partial(v.pick(feedSchema, ['current', 'history'])),
  /** How long ago the files were last written. An age, because two PCs' clocks differ. */
  idleMs: v.optional(v.number()),
});

/** What a dock cannot find out by itself. */
export const statusMessage = v.object({
  type: v.literal('status'),
  /** The page of each open overlay. */
  overlays: v.array(v.number()),
  notices: v.array(v.string()),
});

export type SettingsMessage = v.InferOutput<typeof settingsMessage>;
export type TextMessage = v.InferOutput<typeof textMessage>;
export type StatusMessage = v.InferOutput<typeof statusMessage>;
export type PushMessage = SettingsMessage | TextMessage | StatusMessage | { type: 'heartbeat' };
