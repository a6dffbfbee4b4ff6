import { Refusal } from '../../shared/base/failure';
import { countJsonBytes } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import { parseSettings } from '../../shared/settings/parse';
import { applyPatch } from '../../shared/settings/patch';
import { findPreset } from '../../shared/settings/presets';
import { applyCommand, COMMANDS, type Command } from '../../shared/show/commands/commands';
import {
  createClear,
  listClearedLanguages,
  withAnchors,
  withAwaitedTranslations,
} from '../../shared/show/take-back/make-clear';
import type { Status } from '../push/status';
import type { Recorder } from '../record/said/recorder';
import type { Data } from '../storage/data';
import type { TextFolder } from '../texts/folder';
import { MOVE_ROUTES, requireScripts } from './moves';
import { readMessage } from './posted-text';
import { type App, type Request, toLanguage, toPage } from './request';

export interface ShowParts {
  data: Data;
  texts: TextFolder;
  recorder: Recorder;
}

type Pages = readonly PageId[];

/** An overlay may show another text than this folder's, so an empty file here gives the clear no anchor. */
async function makeClear({ data, texts }: ShowParts, page: PageId) {
  await texts.refresh();
  const all = listClearedLanguages(data.onAir(page)).map((lang) => ({
    lang,
    text: texts.findText(page, lang),
  }));
  const withLines = all.filter(({ text }) => text?.lines.length);
  return withAnchors(withAwaitedTranslations(createClear(), all), withLines);
}

/** Remote control, for Companion, Stream Deck and scripts. Each route answers the page's new state. */
export function addControlRoutes(app: App, parts: ShowParts, status: Status) {
  const { data, texts, recorder } = parts;
  const run = (page: PageId, command: Command) =>
    data.settings[page].update((stored) => applyCommand(stored, command));

  function addRoute(action: string, act: (pages: Pages, request: Request) => Promise<unknown>) {
    app.post(`/control/:page/${action}`, async (request) => {
      const askedPage = request.req.param('page');
      const pages = askedPage === 'all' ? PAGE_IDS : [toPage(askedPage)];
      await act(pages, request);
      const states = pages.map(data.onAir);
      const hideSubtitles = states.every((state) => state.hideSubtitles);
      return request.json({ success: true, hideSubtitles, currentLang: states[0]?.currentLang });
    });
  }

  /** Adds a route that runs one command on each page. `makeCommand` may refuse, before any page is changed. */
  function addCommand(
    action: string,
    makeCommand: (request: Request, pages: Pages) => Promise<Command> | Command,
  ) {
    addRoute(action, async (pages, request) => {
      const command = await makeCommand(request, pages);
      for (const page of pages) await run(page, command);
    });
  }

  async function returnToLive(pages: Pages) {
    for (const page of pages) await run(page, COMMANDS.live(data.scripts[page].get(), Date.now()));
  }

  async function showMessage(pages: Pages, request: Request) {
    const text = await readMessage(request);
    const isEmpty = !text.trim();
    // An empty message takes off what is on top: a message, else a cue.
    const hasMessage = (page: PageId) => data.onAir(page).show.message?.trim();
    if (isEmpty && !pages.some(hasMessage)) return returnToLive(pages);

    const command = COMMANDS.message(text);
    const measureNewSettings = (page: PageId) =>
      countJsonBytes(applyPatch(parseSettings(data.settings[page].get()).whole, command({})));
    if (!isEmpty && pages.some((page) => measureNewSettings(page) > LIMITS.settingsBytes))
      throw new Refusal(413, 'Avec ce message, les réglages dépasseraient 256 Kio.');
    for (const page of pages) await run(page, command);
  }

  for (const name of ['show', 'hide', 'raise', 'lower'] as const) addCommand(name, COMMANDS[name]);
  addCommand('toggle', (_, pages) => {
    if (pages.length === 1) return COMMANDS.toggle();
    return pages.every((page) => data.onAir(page).hideSubtitles) ? COMMANDS.show() : COMMANDS.hide();
  });
  addCommand('lang/:code', ({ req }) => COMMANDS.language(toLanguage(req.param('code') ?? '')));
  addCommand('preset/:name', ({ req }) => {
    const only = req.query('only');
    if (only !== undefined && only !== 'style')
      throw new Refusal(400, `« only » ne peut valoir que style, pas « ${only} ».`);
    const { settings } = findPreset(data.presets.get(), req.param('name') ?? '');
    return only ? COMMANDS.style(settings) : COMMANDS.preset(settings);
  });
  addRoute('live', returnToLive);
  addRoute('message', showMessage);
  for (const [action, chooseMove] of Object.entries(MOVE_ROUTES))
    addRoute(action, async (pages, request) => {
      const now = Date.now();
      // Every move is chosen first, so that a refusal changes no page.
      const moves = requireScripts(data, pages).map(({ page, script }) => ({
        page,
        command: COMMANDS.move(chooseMove(script, request), script, now),
      }));
      await Promise.all(moves.map(({ page, command }) => run(page, command)));
    });
  addRoute('clear', async (pages) => {
    for (const page of pages) await run(page, COMMANDS.clear(await makeClear(parts, page), Date.now()));
  });
  addRoute('reset', async () => {
    await recorder.startSession(texts);
    for (const page of PAGE_IDS) await run(page, COMMANDS.reset(await makeClear(parts, page)));
  });

  app.get('/status', (request) => request.json(status.describePages()));
}
