import type { PageId } from '../../shared/pages';
import { clearedLanguages, newClear, shownLanguages, withMarks } from '../../shared/show/clear';
import { COMMANDS } from '../../shared/show/commands';
import { readNow } from '../../shared/sources/source';
import type { Desk } from '../state/desk';
import type { Outcome } from '../state/save-queue';

/** Clears a page, with marks of where its text stands. */
export async function clearPage(
  { drafts, services }: Desk,
  page: PageId,
  command = COMMANDS.clear,
): Promise<Outcome> {
  const draft = drafts[page];
  const { onAir } = draft.state.get();
  const read = (languages: string[]) =>
    Promise.all(
      languages.map(async (lang) => {
        const feed = services.source.feed(page, lang, onAir.show.source);
        return { lang, source: feed.source, text: await readNow(feed) };
      }),
    );

  const shown = shownLanguages(onAir);
  const cleared = withMarks(newClear(), await read(shown));
  const outcome = draft.edit(command(cleared)({}));

  // The other languages come second, so that the screen does not wait for files that may not exist.
  const others = await read(clearedLanguages(onAir).filter((lang) => !shown.includes(lang)));
  if (draft.state.get().settings.show.cleared?.id !== cleared.id) return outcome;
  return draft.edit(COMMANDS.clear(withMarks(cleared, others))({}));
}

/** A page that has no settings and no text has nothing to clear, and a first save would fix its language. */
export async function isUntouched({ drafts, services }: Desk, page: PageId): Promise<boolean> {
  const { nothingStored, unsaved, onAir } = drafts[page].state.get();
  if (!nothingStored || unsaved) return false;
  const texts = await Promise.all(
    clearedLanguages(onAir).map((lang) => readNow(services.source.feed(page, lang))),
  );
  return texts.every((text) => text && text.lines.length === 0);
}
