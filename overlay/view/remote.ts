// Remote control without the server: OBS passes Companion's `surtitre` event to every browser source.
// Each overlay obeys it, for either page, since it cannot know whether another one is loaded.

import type { Services } from '../../shared/app/services';
import { causeOf } from '../../shared/base/failure';
import { isRecord, parseJson } from '../../shared/base/json';
import type { Stop } from '../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import { parseSettings } from '../../shared/settings/parse';
import type { Cleared, Settings } from '../../shared/settings/schema';
import { afterCommand, COMMANDS, type Command } from '../../shared/show/commands/commands';
import { clearedLanguages, markClear, newClear, shownLanguages } from '../../shared/show/take-back/clear';

/** Each gives the same result when several overlays run it, which `toggle` would not. */
const ACTIONS = ['show', 'hide', 'clear', 'raise', 'lower'] as const;
/** A clear this recent is another overlay's answer to the same event. */
const SAME_EVENT_MS = 500;

type Run = (command: Command) => Settings;

function readEvent(detail: unknown) {
  const data = typeof detail === 'string' ? parseJson(detail) : detail;
  const { page = 1, action } = isRecord(data) ? data : {};
  const pages = PAGE_IDS.filter((id) => page === 'all' || page === id || page === String(id));
  const known = ACTIONS.find((name) => name === action);
  if (!known) throw new Error(`« action » doit valoir ${ACTIONS.join(', ')}`);
  if (pages.length === 0) throw new Error('« page » doit valoir 1, 2 ou all');
  return { pages, action: known };
}

const clearIn = (whole: unknown) => parseSettings(whole).settings.show.cleared;

/** Stored at once, so that a `show` right after it shows nothing old. Its marks follow. */
async function clear(run: Run, { source, scripts }: Services, page: PageId, lastOwn: Map<PageId, string>) {
  let cleared = newClear();
  const isDone = ({ id, time = 0 }: Cleared) =>
    id !== lastOwn.get(page) && Math.abs(Date.now() - time) < SAME_EVENT_MS;
  const store = (wanted: (stored?: Cleared) => boolean) =>
    run((whole) => (wanted(clearIn(whole)) ? COMMANDS.clear(cleared, scripts.now())(whole) : {}));

  const settings = store((stored) => !stored || !isDone(stored));
  if (settings.show.cleared?.id !== cleared.id) return;
  lastOwn.set(page, cleared.id);
  const shown = shownLanguages(settings);
  for (const languages of [shown, clearedLanguages(settings).filter((lang) => !shown.includes(lang))]) {
    cleared = await markClear(cleared, languages, { source, page, settings });
    store((stored) => stored?.id === cleared.id);
  }
}

export function obeyEvents(services: Services): Stop {
  const { update } = services.store;
  const lastOwn = new Map<PageId, string>();

  async function obey(event: Event) {
    const { pages, action } = readEvent((event as CustomEvent).detail);
    if (!update) {
      const instead = services.push ? 'les routes /control du serveur' : 'le dock';
      throw new Error(`les réglages ne sont pas dans le stockage du navigateur ; utilisez ${instead}`);
    }
    const done = pages.map((page) => {
      const run: Run = (command) =>
        parseSettings(update(page, (stored) => afterCommand(stored, command))).settings;
      return action === 'clear' ? clear(run, services, page, lastOwn) : run(COMMANDS[action]());
    });
    await Promise.all(done);
  }

  // As an error, because OBS logs nothing milder.
  const onEvent = (event: Event) =>
    obey(event).catch((error) => console.error(`Événement « surtitre » ignoré : ${causeOf(error)}.`));
  addEventListener('surtitre', onEvent);
  return () => removeEventListener('surtitre', onEvent);
}
