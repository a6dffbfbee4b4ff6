import { Refusal } from '../../shared/base/failure';
import type { Json } from '../../shared/base/json';
import { PAGE_IDS } from '../../shared/base/pages';
import { CALLS, type Call, OVERTAKEN } from '../../shared/link/api/calls';
import { settingsProblem } from '../../shared/settings/parse';
import { deletePreset, findPreset, renamePreset, savePreset } from '../../shared/settings/presets';
import type { Data } from '../storage/data';
import { clearOf } from '../texts/clears';
import type { TextFolder } from '../texts/folder';
import { type App, type Request, readObject, textField } from './request';

const OK = { success: true };

function checkedSettings(input: unknown): Json {
  const problem = settingsProblem(input);
  if (problem) throw new Refusal(400, problem);
  return input as Json;
}

/** A preset's name, from the path where the call has it there, else from the body. */
async function presetName(request: Request): Promise<string> {
  return request.req.param('name') ?? textField(await readObject(request), 'name');
}

/** The specification's 11 calls. */
export function addApiRoutes(app: App, { settings, presets, revisions }: Data, texts: TextFolder) {
  const answer = ({ method, path }: Call, handle: (request: Request) => Promise<Json>) =>
    app.on(method, path, async (request) => request.json(await handle(request)));

  for (const page of PAGE_IDS) {
    answer(
      CALLS.getSettings[page],
      async () => settings[page].get() ?? { error: 'Aucun réglage enregistré.' },
    );

    answer(CALLS.saveSettings[page], async (request) => {
      const saved = checkedSettings(await readObject(request));
      const expected = request.req.header('If-Match');
      // A clear covers all that the files hold as it arrives, however late that is.
      if (clearOf(saved)?.id !== clearOf(settings[page].get())?.id) await texts.refresh();
      await settings[page].update(() => {
        if (expected === undefined || expected === `"${revisions[page]}"`) return saved;
        throw new Refusal(OVERTAKEN, 'Les réglages ont été modifiés ailleurs entre-temps.');
      });
      return { ...OK, revision: revisions[page] };
    });

    answer(CALLS.renamePreset[page], async (request) => {
      const body = await readObject(request);
      await presets.update((list) =>
        renamePreset(list, textField(body, 'oldName'), textField(body, 'newName')),
      );
      return OK;
    });

    answer(CALLS.deletePreset[page], async (request) => {
      const name = await presetName(request);
      await presets.update((list) => deletePreset(list, name));
      return OK;
    });
  }

  answer(CALLS.listPresets, async () => ({ presets: presets.get().map(({ name }) => name) }));

  answer(CALLS.loadPreset, async (request) => ({
    settings: findPreset(presets.get(), await presetName(request)).settings,
  }));

  answer(CALLS.savePreset, async (request) => {
    const body = await readObject(request);
    await presets.update((list) => savePreset(list, textField(body, 'name'), checkedSettings(body.settings)));
    return OK;
  });
}
