import type { PageId } from '../../shared/base/pages';
import { COMMANDS } from '../../shared/show/commands/commands';
import { clearedLanguages, markClear, newClear, shownLanguages } from '../../shared/show/take-back/clear';
import { readNow } from '../../shared/sources/source';
import type { Desk } from '../state/desk';
import type { EditOptions } from '../state/draft';
import type { Outcome } from '../state/save-queue';

/** Clears a page, with an anchor at the end of each language's text. */
export async function clearPage(
  { drafts, services }: Desk,
  page: PageId,
  command = COMMANDS.clear,
  options?: EditOptions,
): Promise<Outcome> {
  const { state, edit } = drafts[page];
  const { onAir } = state.get();
  const reading = { source: services.source, page, settings: onAir };

  const shown = shownLanguages(onAir);
  const cleared = await markClear(newClear(), shown, reading);
  const buildPatch = command(cleared, services.scripts.now());
  const outcome = edit(buildPatch(state.get().whole), options);

  // The other languages come second, so that the screen does not wait for files that may not exist.
  const others = clearedLanguages(onAir).filter((lang) => !shown.includes(lang));
  const marked = await markClear(cleared, others, reading);
  const stored = state.get().settings.show.cleared;
  if (stored?.id !== cleared.id) return outcome;
  return edit({ show: { cleared: { ...stored, marks: marked.marks, awaited: marked.awaited } } });
}

/** A page that has no settings and no text has nothing to clear, and a first save would settle its language. */
export async function isUntouched({ drafts, services }: Desk, page: PageId): Promise<boolean> {
  const { nothingStored, unsaved, onAir } = drafts[page].state.get();
  if (!nothingStored || unsaved) return false;
  const texts = await Promise.all(
    clearedLanguages(onAir).map((lang) => readNow(services.source.feed(page, lang))),
  );
  return texts.every((text) => text && text.lines.length === 0);
}
