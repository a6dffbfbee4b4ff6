import type { PageId } from '../../shared/base/pages';
import { COMMANDS } from '../../shared/show/commands/commands';
import {
  anchorClear,
  createClear,
  listClearedLanguages,
  listShownLanguages,
} from '../../shared/show/take-back/make-clear';
import { readFreshText } from '../../shared/sources/source';
import type { Desk } from '../state/desk';
import type { EditOptions } from '../state/page-settings';
import type { Outcome } from '../state/save-queue';

/** Clears a page, with an anchor at the end of each language's text. */
export async function clearPage(
  { pageSettings, services }: Desk,
  page: PageId,
  command = COMMANDS.clear,
  options?: EditOptions,
): Promise<Outcome> {
  const { state, edit } = pageSettings[page];
  const { onAir } = state.get();
  const reading = { source: services.source, page, settings: onAir };

  const shown = listShownLanguages(onAir);
  const cleared = await anchorClear(createClear(), shown, reading);
  const buildPatch = command(cleared, services.scripts.now());
  const outcome = edit(buildPatch(state.get().whole), options);

  // The other languages come second, so that the screen does not wait for files that may not exist.
  const others = listClearedLanguages(onAir).filter((lang) => !shown.includes(lang));
  const marked = await anchorClear(cleared, others, reading);
  const stored = state.get().settings.show.cleared;
  if (stored?.id !== cleared.id) return outcome;
  return edit({ show: { cleared: { ...stored, marks: marked.marks, awaited: marked.awaited } } });
}

/** A page that has no settings and no text has nothing to clear, and a first save would settle its language. */
export async function isUntouched({ pageSettings, services }: Desk, page: PageId): Promise<boolean> {
  const { nothingStored, unsaved, onAir } = pageSettings[page].state.get();
  if (!nothingStored || unsaved) return false;
  const texts = await Promise.all(
    listClearedLanguages(onAir).map((lang) => readFreshText(services.source.feed(page, lang))),
  );
  return texts.every((text) => text && text.lines.length === 0);
}
