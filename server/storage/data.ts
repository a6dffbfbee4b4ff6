import { randomBytes } from 'node:crypto';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { Refusal } from '../../shared/base/failure';
import { isRecord, type Json } from '../../shared/base/json';
import { createValue } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { parseSettings } from '../../shared/settings/parse';
import { presetsSchema } from '../../shared/settings/presets';
import type { Settings } from '../../shared/settings/schema';
import { scriptSchema } from '../../shared/settings/script';
import { editLogSchema } from '../../shared/settings/script-edits';
import { makeFolder } from '../base/make-folder';
import { systemCause } from '../base/system-error';
import { openDataFile } from './data-file';
import { lockFolder } from './lock';
import { joinScript } from './script';

export type Data = Awaited<ReturnType<typeof openData>>;

/** What a killed process leaves of an atomic write. */
const LEFTOVER =
  /^(?:settings-[12]|script-(?:edits-)?[12]|presets|token|obs|caption-url-[12]|captioners|recordings|audience-port|aired-since)\.json(?:\.bak)?\.tmp-\w+$/;

const NOTHING_STORED: Json = {};

async function claim(folder: string) {
  await makeFolder(folder);
  if (!(await lockFolder(folder))) {
    throw new Refusal(409, `un autre serveur Surtitre utilise déjà le dossier de données « ${folder} ».`);
  }
  const probe = join(folder, '.essai-ecriture');
  await writeFile(probe, '');
  await rm(probe);
  for (const name of await readdir(folder)) if (LEFTOVER.test(name)) await rm(join(folder, name));
}

async function open(folder: string) {
  await claim(folder);
  /** What the operator should know about the data. It goes to the log and to the docks. */
  const notices = createValue<string[]>([]);
  function notify(notice: string) {
    if (notices.get().includes(notice)) return;
    console.error(notice);
    notices.set([...notices.get(), notice].slice(-5));
  }

  const file = <T>(name: string, schema: v.GenericSchema<unknown, T>, empty: T) =>
    openDataFile(join(folder, name), schema, empty, notify);
  const settingsSchema = v.nullable(v.custom<Json>(isRecord));
  const settings = {
    1: await file('settings-1.json', settingsSchema, null),
    2: await file('settings-2.json', settingsSchema, null),
  };
  const openScript = async (page: PageId) =>
    joinScript(
      await file(`script-${page}.json`, v.nullable(scriptSchema), null),
      await file(`script-edits-${page}.json`, v.nullable(editLogSchema), null),
    );
  const scripts = { 1: await openScript(1), 2: await openScript(2) };
  const presets = await file('presets.json', presetsSchema, []);
  const obsLogin = await file(
    'obs.json',
    v.nullable(v.object({ address: v.string(), password: v.string() })),
    null,
  );
  const captionUrlSchema = v.nullable(
    v.object({
      address: v.string(),
      lang: v.string(),
      seq: v.number(),
      sent: v.optional(v.array(v.tuple([v.string(), v.union([v.string(), v.literal(true)])]))),
    }),
  );
  const captionUrls = {
    1: await file('caption-url-1.json', captionUrlSchema, null),
    2: await file('caption-url-2.json', captionUrlSchema, null),
  };
  const seqSchema = v.object({ page: v.number(), lang: v.string(), seq: v.number(), at: v.number() });
  const captionerSeqs = await file('captioners.json', v.array(seqSchema), []);
  /** Whether a dock has opened the audience's own port. */
  const audiencePort = await file('audience-port.json', v.boolean(), false);
  const parsed = new WeakMap<Json, Settings>();

  // Counted from the clock, so that they keep growing across restarts.
  const revisions = { 1: Date.now(), 2: Date.now(), presets: Date.now(), scripts: Date.now() };
  settings[1].subscribe(() => revisions[1]++);
  settings[2].subscribe(() => revisions[2]++);
  for (const script of Object.values(scripts)) script.loaded.subscribe(() => revisions.scripts++);
  presets.subscribe(() => revisions.presets++);

  return {
    settings,
    scripts,
    presets,
    obsLogin,
    captionUrls,
    captionerSeqs,
    audiencePort,
    revisions,
    notices,
    notify,
    /** A page's settings as its overlay reads them. */
    onAir(page: PageId): Settings {
      const stored = settings[page].get() ?? NOTHING_STORED;
      const result = parsed.get(stored) ?? parseSettings(stored).settings;
      parsed.set(stored, result);
      return result;
    },
    /** The token that was made for this folder, the first time that one was needed. */
    async keptToken(): Promise<string> {
      const token = await file('token.json', v.string(), '');
      if (!token.get()) await token.update(() => randomBytes(18).toString('hex'));
      return token.get();
    },
  };
}

/** The data folder, held for this server alone. */
export async function openData(folder: string) {
  try {
    return await open(folder);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Error(`impossible d’écrire dans le dossier de données « ${folder} » : ${systemCause(error)}.`);
  }
}
