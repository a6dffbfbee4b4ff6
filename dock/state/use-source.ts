import * as v from 'valibot';
import { withSource } from '../../shared/link/connection/reads';
import { fileName, type Source } from '../../shared/settings/schema';
import { useEditor, useStored } from './context';
import { useSaved } from './use-saved';

type Field = 'current' | 'history' | 'obsSource';

/** Whether the settings may hold this. An address or a path stays in the browser that it was typed in. */
export const canTravel = (field: Field, value: string) =>
  field === 'obsSource' || value === '' || v.is(fileName, value);

/** Which text this page reads. It goes into the page's settings, so that it reaches every overlay. */
export function useSource() {
  const { services, page, settings, edit } = useEditor();
  const { onAir, unsaved } = useStored();
  const { save } = useSaved();
  const { names } = services.connection;
  const keys = withSource(names, page, settings.show.source);

  /** `undefined` goes back to the usual. `lang` is for a page that has none stored, where the old texts set it. */
  function choose(choices: Partial<Record<Field, string | undefined>>, lang = onAir.currentLang) {
    const source: Source = { ...settings.show.source };
    for (const [field, value] of Object.entries(choices) as [Field, string | undefined][]) {
      const key = `${field}${page}` as const;
      const stays = value !== undefined && !canTravel(field, value);
      source[field] = stays ? undefined : value;
      if (stays || key in names.saved) save({}, { [key]: stays ? value : undefined });
    }
    const kept = Object.entries(source).filter(([, value]) => value !== undefined);
    if (kept.length === 0 && !settings.show.source) return;
    const isUnset = settings.currentLang !== onAir.currentLang && !unsaved;
    void edit({
      ...(isUnset && { currentLang: lang }),
      show: { source: kept.length > 0 ? Object.fromEntries(kept) : undefined },
    });
  }

  return { choose, chosen: (field: Field) => keys[`${field}${page}`] };
}
