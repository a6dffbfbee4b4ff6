// What a server sends to a phone: only what has changed since a version that the phone holds.
import * as v from 'valibot';
import { sameJson } from '../../base/json';
import { lastOf } from '../../base/lists';
import { language } from '../../settings/schema';
import type { ShownLine } from '../../show/picture/selection';

/** This path answers a WebSocket, or a GET with `since`. Both take `page` and `lang`. */
export const AUDIENCE_PATH = 'audience';

/** All that a phone shows at one moment. */
export interface Version {
  version: number;
  /** `null` if the server has nothing in the language that was asked for. */
  lang: string | null;
  languages: string[];
  lines: ShownLine[];
}

const lineSchema = v.object({
  id: v.string(),
  text: v.string(),
  rightToLeft: v.boolean(),
  italics: v.optional(v.array(v.tuple([v.number(), v.number()]))),
  open: v.optional(v.boolean()),
});

export const versionChangeSchema = v.object({
  version: v.number(),
  /** The version that the change builds on, if any. */
  since: v.optional(v.number()),
  lang: v.nullable(language),
  languages: v.optional(v.array(language)),
  /** `[start, count]` stands for so many lines of that version. */
  lines: v.array(v.union([v.tuple([v.number(), v.number()]), lineSchema])),
  /** How long a phone with no socket should wait before it asks again. */
  waitMs: v.optional(v.number()),
});

export type VersionChange = v.InferOutput<typeof versionChangeSchema>;

export function diffVersions(next: Version, previous?: Version): VersionChange {
  const previousIndexes = new Map(previous?.lines.map(({ id }, index) => [id, index]));
  const lines: VersionChange['lines'] = [];
  for (const line of next.lines) {
    const index = previousIndexes.get(line.id);
    const run = lastOf(lines);
    if (index === undefined || !sameJson(previous?.lines[index], line)) lines.push(line);
    else if (Array.isArray(run) && run[0] + run[1] === index) run[1]++;
    else lines.push([index, 1]);
  }
  const languages = sameJson(next.languages, previous?.languages) ? undefined : next.languages;
  return { ...next, since: previous?.version, languages, lines };
}

/** Returns `undefined` if the change builds on another version than `previous`. */
export function applyVersionChange(
  previous: Version | undefined,
  change: VersionChange,
): Version | undefined {
  const { version, since, lang, languages = previous?.languages ?? [] } = change;
  if (since !== undefined && since !== previous?.version) return undefined;
  const lines = change.lines.flatMap((line) =>
    Array.isArray(line) ? (previous?.lines.slice(line[0], line[0] + line[1]) ?? []) : line,
  );
  return { version, lang, languages, lines };
}
