// When both pages read the same text, a line that is removed or retyped on one must be so on the other. An
// overlay only reads its own page's settings, so the edit is copied there.
import { sameJson } from '../../shared/base/json';
import type { PageId } from '../../shared/base/pages';
import type { LineEdit, Settings } from '../../shared/settings/schema';
import { listClearedLanguages } from '../../shared/show/take-back/make-clear';
import { listEditsTo } from '../../shared/show/take-back/place-edits';
import type { Feeds } from '../../shared/sources/source';

interface Page {
  page: PageId;
  settings: Settings;
}

/** The edits of `to`, with those that `from` has made to a text that both read; `null` if that changes nothing. */
export function shareEdits(source: Feeds, from: Page, to: Page): LineEdit[] | null {
  const nameText = ({ page, settings }: Page, lang: string) =>
    source.feed(page, lang, settings.show.source).source;
  /** The language in which `to` reads the text that `from` reads in `lang`. */
  const findLanguage = (lang: string) =>
    [lang, ...listClearedLanguages(to.settings)].find((each) => nameText(to, each) === nameText(from, lang));
  const shared = listEditsTo(from.settings.show.edits, (lang) => findLanguage(lang) !== undefined);
  const ownEdits = to.settings.show.edits ?? [];
  // `from` drops its edit for an awaited translation that never came, so the copy is dropped too.
  const isDropped = ({ id, lang, awaited }: LineEdit) =>
    awaited && nameText(from, lang) === nameText(to, lang) && shared.every((edit) => edit.id !== id);
  const edits = new Map(ownEdits.filter((edit) => !isDropped(edit)).map((edit) => [edit.id, edit]));
  for (const edit of shared) edits.set(edit.id, { ...edit, lang: findLanguage(edit.lang) ?? edit.lang });
  return sameJson([...edits.values()], ownEdits) ? null : [...edits.values()];
}
