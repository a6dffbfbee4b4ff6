import { useValue } from '../../shared/base/use-value';
import { readsOf, SOURCE_FIELDS, withSource } from '../../shared/link/connection/reads';
import { once } from '../controls/once';
import { useEditor, useStored } from '../state/context';
import { canTravel, useSource } from '../state/use-source';

/** Has page 2 read what page 1 does, each in its own language. */
export function SameTexts() {
  const { services, drafts, settings } = useEditor();
  const { dropped } = useStored();
  const { names } = services.connection;
  const { choose } = useSource();
  const first = useValue(drafts[1].state);
  const wanted = readsOf(1, '{lang}', withSource(names, 1, first.settings.show.source));
  const present = readsOf(2, '{lang}', withSource(names, 2, settings.show.source));
  const same = SOURCE_FIELDS.every((field) => wanted[field] === present[field]);
  const fields = wanted.obsSource ? (['obsSource'] as const) : SOURCE_FIELDS;

  const obstacle = [
    !first.loaded && 'Les réglages de la page 1 ne sont pas chargés.',
    dropped.includes('show') && 'Cette API ne conserve pas ce choix.',
    !fields.every((field) => canTravel(field, wanted[field] ?? '')) &&
      'La page 1 lit une adresse ou un chemin, qui ne se copie pas.',
    fields.some((field) => `${field}2` in names.fixed) &&
      'Les textes de la page 2 sont fixés par config.js ou par l’adresse.',
  ].find(Boolean);
  const copy = () =>
    choose(Object.fromEntries(fields.map((field) => [field, wanted[field]])), first.onAir.currentLang);
  const part = () => choose({ current: undefined, history: undefined, obsSource: undefined });

  return (
    <>
      <button
        type="button"
        aria-pressed={same}
        className={same ? 'primary' : undefined}
        disabled={Boolean(obstacle)}
        onClick={once(same ? part : copy)}
      >
        Mêmes textes que la page 1
      </button>
      {obstacle && <p className="hint">{obstacle}</p>}
    </>
  );
}
