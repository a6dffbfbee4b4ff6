import * as v from 'valibot';
import { withSource } from '../../shared/link/connection/text-inputs';
import { fileName, type Source } from '../../shared/settings/schema';
import { useEditor, usePageState } from './context';
import { useSavedConnection } from './use-saved-connection';

type Field = 'current' | 'history' | 'obsSource';

/** Whether the settings may hold this value. An address or a path stays in the browser that it was typed in. */
export const fitsInSettings = (field: Field, value: string) =>
  field === 'obsSource' || value === '' || v.is(fileName, value);

/** Which text this page reads. It goes into the page's settings, so that it reaches every overlay. */
export function useSource() {
  const { services, page, settings, edit } = useEditor();
  const { onAir, unsaved } = usePageState();
  const { save } = useSavedConnection();
  const { names } = services.connection;
  const keys = withSource(names, page, settings.show.source);

  /**
   * A choice of `undefined` restores the default. `lang` is stored too if the page has no language yet and
   * its editor and overlay disagree, since the editor's start language was chosen from the former text.
   */
  function choose(choices: Partial<Record<Field, string | undefined>>, lang = onAir.currentLang) {
    const source: Source = { ...settings.show.source };
    for (const [field, value] of Object.entries(choices) as [Field, string | undefined][]) {
      const key = `${field}${page}` as const;
      const staysInBrowser = value !== undefined && !fitsInSettings(field, value);
      source[field] = staysInBrowser ? undefined : value;
      if (staysInBrowser || key in names.saved) save({}, { [key]: staysInBrowser ? value : undefined });
    }
    const entries = Object.entries(source).filter(([, value]) => value !== undefined);
    if (entries.length === 0 && !settings.show.source) return;
    const lacksLanguage = settings.currentLang !== onAir.currentLang && !unsaved;
    void edit({
      ...(lacksLanguage && { currentLang: lang }),
      show: { source: entries.length > 0 ? Object.fromEntries(entries) : undefined },
    });
  }

  return { choose, chosen: (field: Field) => keys[`${field}${page}`] };
}
