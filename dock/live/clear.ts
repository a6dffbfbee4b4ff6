import type { PageId } from '../../shared/pages';
import { diffSettings } from '../../shared/settings/patch';
import { clearedLanguages, newClear, shownLanguages, withMarks } from '../../shared/show/clear';
import { COMMANDS } from '../../shared/show/commands';
import { readNow, type TextSource } from '../../shared/sources/source';
import type { Draft } from '../state/draft';

/** Clears a page, with marks of where its text stands. Resolves to why that was refused, or to `null`. */
export async function clearPage(draft: Draft, source: TextSource, page: PageId, command = COMMANDS.clear) {
  const { onAir } = draft.state.get();
  const read = (languages: string[]) =>
    Promise.all(
      languages.map(async (lang) => {
        const feed = source.feed(page, lang);
        return { lang, source: feed.source, text: await readNow(feed) };
      }),
    );

  const shown = shownLanguages(onAir);
  const cleared = withMarks(newClear(), await read(shown));
  // The first save posts the editor's defaults. Clearing must not switch the overlay to them.
  const state = draft.state.get();
  const refusal = draft.act({
    ...diffSettings(state.settings, state.onAir),
    ...command(cleared)(state.whole),
  });
  if (refusal) return refusal;

  // The other languages come second, so that the screen does not wait for files that may not exist.
  const others = await read(clearedLanguages(onAir).filter((lang) => !shown.includes(lang)));
  const { settings, whole } = draft.state.get();
  if (settings.show.cleared?.id !== cleared.id) return null;
  return draft.act(COMMANDS.clear(withMarks(cleared, others))(whole));
}
