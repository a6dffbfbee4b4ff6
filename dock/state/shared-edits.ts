// A removal belongs to the text. Where both pages read the same one, each has the edit in its own settings,
// since an overlay only reads those.
import { sameJson } from '../../shared/base/json';
import type { PageId } from '../../shared/base/pages';
import type { LineEdit, Settings } from '../../shared/settings/schema';
import { clearedLanguages } from '../../shared/show/take-back/clear';
import { listEditsTo } from '../../shared/show/take-back/edits';
import type { Feeds } from '../../shared/sources/source';

interface Page {
  page: PageId;
  settings: Settings;
}

/** The edits of `to`, with those that `from` has made to a text that both read; `null` if that changes nothing. */
export function shareEdits(source: Feeds, from: Page, to: Page): LineEdit[] | null {
  const nameText = ({ page, settings }: Page, lang: string) =>
    source.feed(page, lang, settings.show.source).source;
  const findLanguage = (lang: string) =>
    [lang, ...clearedLanguages(to.settings)].find((each) => nameText(to, each) === nameText(from, lang));
  const shared = listEditsTo(from.settings.show.edits, (lang) => findLanguage(lang) !== undefined);
  const before = to.settings.show.edits ?? [];
  // A translation that never came has left the settings.
  const isDropped = ({ id, lang, awaited }: LineEdit) =>
    awaited && nameText(from, lang) === nameText(to, lang) && shared.every((edit) => edit.id !== id);
  const edits = new Map(before.filter((edit) => !isDropped(edit)).map((edit) => [edit.id, edit]));
  for (const edit of shared) edits.set(edit.id, { ...edit, lang: findLanguage(edit.lang) ?? edit.lang });
  return sameJson([...edits.values()], before) ? null : [...edits.values()];
}
