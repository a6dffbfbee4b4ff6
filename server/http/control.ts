import { Refusal } from '../../shared/base/failure';
import { jsonBytes } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import { parseSettings } from '../../shared/settings/parse';
import { applyPatch } from '../../shared/settings/patch';
import { findPreset } from '../../shared/settings/presets';
import { afterCommand, COMMANDS, type Command } from '../../shared/show/commands/commands';
import { clearedLanguages, newClear, withAwaited, withMarks } from '../../shared/show/take-back/clear';
import type { Status } from '../push/status';
import type { Recorder } from '../record/said/recorder';
import type { Data } from '../storage/data';
import type { TextFolder } from '../texts/folder';
import { MOVE_ROUTES, scriptsOf } from './moves';
import { readMessage } from './posted-text';
import { type App, type Request, toLanguage, toPage } from './request';

export interface ShowParts {
  data: Data;
  texts: TextFolder;
  recorder: Recorder;
}

/** Remote control, for Companion, Stream Deck and scripts. Each route answers the page's new state. */
export function addControlRoutes(app: App, { data, texts, recorder }: ShowParts, status: Status) {
  const run = (page: PageId, command: Command) =>
    data.settings[page].update((stored) => afterCommand(stored, command));

  /** An overlay may read something else than this folder, so an empty file here leaves no mark. */
  async function clearOf(page: PageId) {
    await texts.refresh();
    const all = clearedLanguages(data.onAir(page)).map((lang) => ({ lang, text: texts.textOf(page, lang) }));
    return withMarks(
      withAwaited(newClear(), all),
      all.filter(({ text }) => text?.lines.length),
    );
  }

  /** `commandOf` refuses what it must before any page is changed. */
  function control(
    action: string,
    commandOf: (request: Request, pages: readonly PageId[]) => Promise<Command> | Command,
  ) {
    route(action, async (pages, request) => {
      const command = await commandOf(request, pages);
      for (const page of pages) await run(page, command);
    });
  }

  function route(action: string, act: (pages: readonly PageId[], request: Request) => Promise<unknown>) {
    app.post(`/control/:page/${action}`, async (request) => {
      const named = request.req.param('page');
      const pages = named === 'all' ? PAGE_IDS : [toPage(named)];
      await act(pages, request);
      const states = pages.map(data.onAir);
      const hideSubtitles = states.every((state) => state.hideSubtitles);
      return request.json({ success: true, hideSubtitles, currentLang: states[0]?.currentLang });
    });
  }

  for (const name of ['show', 'hide', 'raise', 'lower'] as const) control(name, COMMANDS[name]);
  control('toggle', (_, pages) => {
    if (pages.length === 1) return COMMANDS.toggle();
    return pages.every((page) => data.onAir(page).hideSubtitles) ? COMMANDS.show() : COMMANDS.hide();
  });
  control('lang/:code', ({ req }) => COMMANDS.language(toLanguage(req.param('code') ?? '')));
  control('preset/:name', ({ req }) => {
    const only = req.query('only');
    if (only !== undefined && only !== 'style')
      throw new Refusal(400, `« only » ne peut valoir que style, pas « ${only} ».`);
    return COMMANDS[only ? 'style' : 'preset'](
      findPreset(data.presets.get(), req.param('name') ?? '').settings,
    );
  });
  const live = (page: PageId) => COMMANDS.live(data.scripts[page].get(), Date.now());
  route('live', async (pages) => {
    for (const page of pages) await run(page, live(page));
  });
  route('message', async (pages, request) => {
    const text = await readMessage(request);
    const command = COMMANDS.message(text);
    const sizeOf = (page: PageId) =>
      jsonBytes(applyPatch(parseSettings(data.settings[page].get()).whole, command({})));
    if (text.trim() && pages.some((page) => sizeOf(page) > LIMITS.settingsBytes))
      throw new Refusal(413, 'Avec ce message, les réglages dépasseraient 256 Kio.');
    // An empty one takes off what is on top: a message, else a cue.
    const endsCue = !text.trim() && !pages.some((page) => data.onAir(page).show.message?.trim());
    for (const page of pages) await run(page, endsCue ? live(page) : command);
  });
  for (const [action, moveOf] of Object.entries(MOVE_ROUTES))
    route(action, async (pages, request) => {
      const now = Date.now();
      const commands = scriptsOf(data, pages).map(
        ({ page, script }) => [page, COMMANDS.move(moveOf(script, request), script, now)] as const,
      );
      await Promise.all(commands.map(([page, command]) => run(page, command)));
    });
  route('clear', async (pages) => {
    for (const page of pages) await run(page, COMMANDS.clear(await clearOf(page), Date.now()));
  });
  route('reset', async () => {
    await recorder.startSession(texts);
    for (const page of PAGE_IDS) await run(page, COMMANDS.reset(await clearOf(page)));
  });

  app.get('/status', (request) => request.json(status.forScripts()));
}
