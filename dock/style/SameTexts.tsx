import { useValue } from '../../shared/base/use-value';
import { resolveTextInputs, SOURCE_FIELDS, withSource } from '../../shared/link/connection/text-inputs';
import { ignoreDoubleClick } from '../controls/double-click';
import { useEditor, usePageState } from '../state/context';
import { fitsInSettings, useSource } from '../state/use-source';

/** A toggle that makes page 2 read the same files as page 1, each page in its own language. */
export function SameTexts() {
  const { services, pageSettings, settings } = useEditor();
  const { dropped } = usePageState();
  const { names } = services.connection;
  const { choose } = useSource();
  const page1 = useValue(pageSettings[1].state);
  const page1Reads = resolveTextInputs(1, '{lang}', withSource(names, 1, page1.settings.show.source));
  const page2Reads = resolveTextInputs(2, '{lang}', withSource(names, 2, settings.show.source));
  const isSame = SOURCE_FIELDS.every((field) => page1Reads[field] === page2Reads[field]);
  const fields = page1Reads.obsSource ? (['obsSource'] as const) : SOURCE_FIELDS;

  const obstacle = [
    !page1.loaded && 'Les réglages de la page 1 ne sont pas chargés.',
    dropped.includes('show') && 'Cette API ne conserve pas ce choix.',
    !fields.every((field) => fitsInSettings(field, page1Reads[field] ?? '')) &&
      'La page 1 lit une adresse ou un chemin, qui ne se copie pas.',
    fields.some((field) => `${field}2` in names.fixed) &&
      'Les textes de la page 2 sont fixés par config.js ou par l’adresse.',
  ].find(Boolean);
  const copySource = () =>
    choose(Object.fromEntries(fields.map((field) => [field, page1Reads[field]])), page1.onAir.currentLang);
  const resetSource = () => choose({ current: undefined, history: undefined, obsSource: undefined });

  return (
    <>
      <button
        type="button"
        aria-pressed={isSame}
        className={isSame ? 'primary' : undefined}
        disabled={Boolean(obstacle)}
        onClick={ignoreDoubleClick(isSame ? resetSource : copySource)}
      >
        Mêmes textes que la page 1
      </button>
      {obstacle && <p className="hint">{obstacle}</p>}
    </>
  );
}
