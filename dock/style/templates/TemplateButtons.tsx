import { memo } from 'react';
import { Subtitles } from '../../../overlay/view/Subtitles';
import { sameJson } from '../../../shared/base/json';
import { parseSettings } from '../../../shared/settings/parse';
import { applyPatch } from '../../../shared/settings/patch';
import { extractLook } from '../../../shared/settings/presets';
import { toShownLines } from '../../../shared/show/picture/selection';
import { Screen } from '../../preview/Screen';
import { useEditor } from '../../state/context';
import { TEMPLATES } from './templates';

type Template = (typeof TEMPLATES)[number];

const SIZES = { landscape: { width: 480, height: 270 }, portrait: { width: 152, height: 270 } };
/** At its real size, the text would be two pixels tall. */
const FONT_ENLARGEMENT = 3.4;

const Thumbnail = memo(function Thumbnail({ template }: { template: Template }) {
  const { settings } = parseSettings(applyPatch({}, template.patch));
  const size = settings.extras.portrait ? SIZES.portrait : SIZES.landscape;
  const fontSize = `${Number.parseFloat(settings.fontSize) * FONT_ENLARGEMENT}vw`;
  const blocks = [{ lang: 'fr', lines: toShownLines(['Bonsoir à tous'], 'thumbnail'), backlog: 0 }];
  const picture = {
    settings: { ...settings, fontSize, maxWidth: '98%', height: '100vh' },
    blocks,
    message: [],
    cue: null,
  };
  return (
    <Screen size={size}>
      <Subtitles picture={picture} page={1} size={size} />
    </Screen>
  );
});

export function TemplateButtons() {
  const { tab, loaded, whole, edit, say } = useEditor();
  const look = extractLook(whole);

  async function apply({ name, patch }: Template) {
    if ((await edit(patch, { label: `modèle « ${name} »` })) === 'saved') say(`Modèle « ${name} » appliqué.`);
  }

  return (
    <fieldset className="templates" aria-label="Modèles" disabled={!loaded}>
      {TEMPLATES.map((template) => (
        <button
          key={template.name}
          type="button"
          aria-pressed={sameJson(applyPatch(look, template.patch), look)}
          onClick={() => apply(template)}
        >
          {tab === 'style' && <Thumbnail template={template} />}
          {template.name}
        </button>
      ))}
    </fieldset>
  );
}
