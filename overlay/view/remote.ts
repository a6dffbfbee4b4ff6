// Remote control without the server: OBS passes Companion's `surtitre` event to every browser source.
// Each overlay obeys it, for either page, since it cannot know whether another one is loaded.

import type { Services } from '../../shared/app/services';
import { describeError } from '../../shared/base/failure';
import { isRecord, parseJson } from '../../shared/base/json';
import type { Stop } from '../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import { parseSettings } from '../../shared/settings/parse';
import type { Cleared, Settings } from '../../shared/settings/schema';
import { applyCommand, COMMANDS, type Command } from '../../shared/show/commands/commands';
import {
  anchorClear,
  createClear,
  listClearedLanguages,
  listShownLanguages,
} from '../../shared/show/take-back/make-clear';

/** Each of these gives the same result when several overlays run it, which `toggle` would not. */
const ACTIONS = ['show', 'hide', 'clear', 'raise', 'lower'] as const;
/** A clear this recent is another overlay's answer to the same event. */
const SAME_EVENT_MS = 500;

type RunCommand = (command: Command) => Settings;

function parseEvent(detail: unknown) {
  const data = typeof detail === 'string' ? parseJson(detail) : detail;
  const { page = 1, action } = isRecord(data) ? data : {};
  const pages = PAGE_IDS.filter((id) => page === 'all' || page === id || page === String(id));
  const knownAction = ACTIONS.find((name) => name === action);
  if (!knownAction) throw new Error(`« action » doit valoir ${ACTIONS.join(', ')}`);
  if (pages.length === 0) throw new Error('« page » doit valoir 1, 2 ou all');
  return { pages, action: knownAction };
}

const readClear = (whole: unknown) => parseSettings(whole).settings.show.cleared;

/** The clear is stored at once, so that a `show` right after it shows nothing old. Its anchors are added later. */
async function clearPage(
  run: RunCommand,
  { source, scripts }: Services,
  page: PageId,
  ownClearIds: Map<PageId, string>,
) {
  let cleared = createClear();
  const answersSameEvent = ({ id, time = 0 }: Cleared) =>
    id !== ownClearIds.get(page) && Math.abs(Date.now() - time) < SAME_EVENT_MS;
  const storeClearIf = (mayReplace: (stored?: Cleared) => boolean) =>
    run((whole) => (mayReplace(readClear(whole)) ? COMMANDS.clear(cleared, scripts.now())(whole) : {}));

  const settings = storeClearIf((stored) => !stored || !answersSameEvent(stored));
  if (settings.show.cleared?.id !== cleared.id) return;
  ownClearIds.set(page, cleared.id);
  const shown = listShownLanguages(settings);
  const others = listClearedLanguages(settings).filter((lang) => !shown.includes(lang));
  // The languages on screen go first, so that they do not wait for the others to be read.
  for (const languages of [shown, others]) {
    cleared = await anchorClear(cleared, languages, { source, page, settings });
    storeClearIf((stored) => stored?.id === cleared.id);
  }
}

export function obeyRemoteEvents(services: Services): Stop {
  const { update } = services.store;
  const ownClearIds = new Map<PageId, string>();

  async function obey(event: Event) {
    const { pages, action } = parseEvent((event as CustomEvent).detail);
    if (!update) {
      const instead = services.push ? 'les routes /control du serveur' : 'le dock';
      throw new Error(`les réglages ne sont pas dans le stockage du navigateur ; utilisez ${instead}`);
    }
    const results = pages.map((page) => {
      const run: RunCommand = (command) =>
        parseSettings(update(page, (stored) => applyCommand(stored, command))).settings;
      return action === 'clear' ? clearPage(run, services, page, ownClearIds) : run(COMMANDS[action]());
    });
    await Promise.all(results);
  }

  // A refusal is logged as an error, because OBS logs nothing milder.
  const onEvent = (event: Event) =>
    obey(event).catch((error) => console.error(`Événement « surtitre » ignoré : ${describeError(error)}.`));
  addEventListener('surtitre', onEvent);
  return () => removeEventListener('surtitre', onEvent);
}
