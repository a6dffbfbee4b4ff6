// The data folder: the settings, scripts, presets and logins that the server keeps, one JSON file each.
import { randomBytes } from 'node:crypto';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { Refusal } from '../../shared/base/failure';
import { type Json, recordSchema } from '../../shared/base/json';
import { createValue } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { parseSettings } from '../../shared/settings/parse';
import { presetsSchema } from '../../shared/settings/presets';
import type { Settings } from '../../shared/settings/schema';
import { scriptSchema } from '../../shared/settings/script';
import { editLogSchema } from '../../shared/settings/script-edits';
import { makeFolder } from '../base/make-folder';
import { describeSystemError } from '../base/system-error';
import { openDataFile } from './data-file';
import { lockFolder } from './lock';
import { joinScript } from './script';

export type Data = Awaited<ReturnType<typeof openData>>;

/** What a killed process leaves of an atomic write. */
const LEFTOVER =
  /^(?:settings-[12]|script-(?:edits-)?[12]|presets|token|obs|caption-url-[12]|captioners|recordings|audience-port|aired-since)\.json(?:\.bak)?\.tmp-\w+$/;

const NOTHING_STORED: Json = {};
const KEPT_NOTICES = 5;

const obsLoginSchema = v.nullable(v.object({ address: v.string(), password: v.string() }));
const settingsSchema = v.nullable(recordSchema);
const captionUrlSchema = v.nullable(
  v.object({
    address: v.string(),
    lang: v.string(),
    seq: v.number(),
    sent: v.optional(v.array(v.tuple([v.string(), v.union([v.string(), v.literal(true)])]))),
  }),
);
const seqSchema = v.object({ page: v.number(), lang: v.string(), seq: v.number(), at: v.number() });

/** Locks the folder, checks that it can be written to, and removes what a crash has left in it. */
async function claimFolder(folder: string) {
  await makeFolder(folder);
  if (!(await lockFolder(folder))) {
    throw new Refusal(409, `un autre serveur Surtitre utilise déjà le dossier de données « ${folder} ».`);
  }
  const probe = join(folder, '.essai-ecriture');
  await writeFile(probe, '');
  await rm(probe);
  for (const name of await readdir(folder)) if (LEFTOVER.test(name)) await rm(join(folder, name));
}

async function openFiles(folder: string) {
  await claimFolder(folder);
  /** What the operator should know about the data. It goes to the log and to the docks. */
  const notices = createValue<string[]>([]);
  function notify(notice: string) {
    if (notices.get().includes(notice)) return;
    console.error(notice);
    notices.set([...notices.get(), notice].slice(-KEPT_NOTICES));
  }

  const openFile = <T>(name: string, schema: v.GenericSchema<unknown, T>, empty: T) =>
    openDataFile(join(folder, name), schema, empty, notify);
  const settings = {
    1: await openFile('settings-1.json', settingsSchema, null),
    2: await openFile('settings-2.json', settingsSchema, null),
  };
  const openScript = async (page: PageId) =>
    joinScript(
      await openFile(`script-${page}.json`, v.nullable(scriptSchema), null),
      await openFile(`script-edits-${page}.json`, v.nullable(editLogSchema), null),
    );
  const scripts = { 1: await openScript(1), 2: await openScript(2) };
  const presets = await openFile('presets.json', presetsSchema, []);
  const obsLogin = await openFile('obs.json', obsLoginSchema, null);
  const captionUrls = {
    1: await openFile('caption-url-1.json', captionUrlSchema, null),
    2: await openFile('caption-url-2.json', captionUrlSchema, null),
  };
  const captionerSeqs = await openFile('captioners.json', v.array(seqSchema), []);
  /** Whether a dock has opened the audience's own port. */
  const audiencePort = await openFile('audience-port.json', v.boolean(), false);
  const parsedSettings = new WeakMap<Json, Settings>();

  // Revisions start from the clock, so that they keep growing across restarts.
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
      const result = parsedSettings.get(stored) ?? parseSettings(stored).settings;
      parsedSettings.set(stored, result);
      return result;
    },
    /** The folder's own token, which is made the first time that one is needed. */
    async loadOrCreateToken(): Promise<string> {
      const token = await openFile('token.json', v.string(), '');
      if (!token.get()) await token.update(() => randomBytes(18).toString('hex'));
      return token.get();
    },
  };
}

/** Opens the data folder, for this server alone. */
export async function openData(folder: string) {
  try {
    return await openFiles(folder);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Error(
      `impossible d’écrire dans le dossier de données « ${folder} » : ${describeSystemError(error)}.`,
    );
  }
}
