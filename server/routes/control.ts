import { PAGE_IDS, type PageId } from '../../shared/pages';
import { findPreset } from '../../shared/presets';
import { parseSettings } from '../../shared/settings/parse';
import { applyPatch } from '../../shared/settings/patch';
import { clearedLanguages, newClear, withMarks } from '../../shared/show/clear';
import { COMMANDS, type Command } from '../../shared/show/commands';
import type { Data } from '../storage/data';
import type { TextFolder } from '../texts/folder';
import type { Recorder } from '../transcript/recorder';
import { type App, type Request, toLanguage, toPage } from './request';

export interface ShowParts {
  data: Data;
  texts: TextFolder;
  recorder: Recorder;
}

/** Remote control, for Companion, Stream Deck and scripts. Each route answers the page's new state. */
export function addControlRoutes(app: App, { data, texts, recorder }: ShowParts) {
  /** What was never saved is filled in as the overlay reads it, so that only the change shows on air. */
  const run = (page: PageId, command: Command) =>
    data.settings[page].update((stored) => {
      const { whole } = parseSettings(stored);
      return parseSettings(applyPatch(whole, command(whole))).whole;
    });

  /** An overlay may read something else than this folder, so an empty file here leaves no mark. */
  async function clearOf(page: PageId) {
    await texts.refresh();
    const all = clearedLanguages(data.onAir(page)).map((lang) => ({ lang, text: texts.textOf(page, lang) }));
    return withMarks(
      newClear(),
      all.filter(({ text }) => text?.lines.length),
    );
  }

  function control(action: string, act: (page: PageId, request: Request) => Promise<unknown>) {
    app.post(`/control/:page/${action}`, async (request) => {
      const page = toPage(request.req.param('page'));
      await act(page, request);
      const { hideSubtitles, currentLang } = data.onAir(page);
      return request.json({ success: true, hideSubtitles, currentLang });
    });
  }

  for (const name of ['show', 'hide', 'toggle'] as const)
    control(name, (page) => run(page, COMMANDS[name]()));
  control('clear', async (page) => run(page, COMMANDS.clear(await clearOf(page))));
  control('lang/:code', (page, { req }) => run(page, COMMANDS.language(toLanguage(req.param('code') ?? ''))));
  control('preset/:name', (page, { req }) =>
    run(page, COMMANDS.preset(findPreset(data.presets.get(), req.param('name') ?? '').settings)),
  );
  control('reset', async () => {
    await recorder.startSession(texts);
    for (const page of PAGE_IDS) await run(page, COMMANDS.reset(await clearOf(page)));
  });
}
