import { Refusal } from '../../shared/base/failure';
import type { Json } from '../../shared/base/json';
import { PAGE_IDS } from '../../shared/base/pages';
import { CALLS, type Call, STALE_SAVE_STATUS } from '../../shared/link/api/calls';
import { findSettingsProblem } from '../../shared/settings/parse';
import { deletePreset, findPreset, renamePreset, savePreset } from '../../shared/settings/presets';
import type { Data } from '../storage/data';
import { parseLastClear } from '../texts/clears';
import type { TextFolder } from '../texts/folder';
import { type App, type Request, readObject, readTextField, SUCCESS } from './request';

function checkSettings(input: unknown): Json {
  const problem = findSettingsProblem(input);
  if (problem) throw new Refusal(400, problem);
  return input as Json;
}

/** A preset's name, from the path where the call has it there, else from the body. */
async function readPresetName(request: Request): Promise<string> {
  return request.req.param('name') ?? readTextField(await readObject(request), 'name');
}

/** The specification's 11 calls. */
export function addApiRoutes(app: App, { settings, presets, revisions }: Data, texts: TextFolder) {
  const addRoute = ({ method, path }: Call, handle: (request: Request) => Promise<Json>) =>
    app.on(method, path, async (request) => request.json(await handle(request)));

  for (const page of PAGE_IDS) {
    addRoute(
      CALLS.getSettings[page],
      async () => settings[page].get() ?? { error: 'Aucun réglage enregistré.' },
    );

    addRoute(CALLS.saveSettings[page], async (request) => {
      const posted = checkSettings(await readObject(request));
      const expectedRevision = request.req.header('If-Match');
      // A clear covers all that the files hold as it arrives, however late that is.
      if (parseLastClear(posted)?.id !== parseLastClear(settings[page].get())?.id) await texts.refresh();
      await settings[page].update(() => {
        if (expectedRevision === undefined || expectedRevision === `"${revisions[page]}"`) return posted;
        throw new Refusal(STALE_SAVE_STATUS, 'Les réglages ont été modifiés ailleurs entre-temps.');
      });
      return { ...SUCCESS, revision: revisions[page] };
    });

    addRoute(CALLS.renamePreset[page], async (request) => {
      const body = await readObject(request);
      await presets.update((list) =>
        renamePreset(list, readTextField(body, 'oldName'), readTextField(body, 'newName')),
      );
      return SUCCESS;
    });

    addRoute(CALLS.deletePreset[page], async (request) => {
      const name = await readPresetName(request);
      await presets.update((list) => deletePreset(list, name));
      return SUCCESS;
    });
  }

  addRoute(CALLS.listPresets, async () => ({ presets: presets.get().map(({ name }) => name) }));

  addRoute(CALLS.loadPreset, async (request) => ({
    settings: findPreset(presets.get(), await readPresetName(request)).settings,
  }));

  addRoute(CALLS.savePreset, async (request) => {
    const body = await readObject(request);
    await presets.update((list) =>
      savePreset(list, readTextField(body, 'name'), checkSettings(body.settings)),
    );
    return SUCCESS;
  });
}
