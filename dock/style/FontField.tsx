import { useMemo } from 'react';
import { mapValue } from '../../shared/base/observable';
import { useValue } from '../../shared/base/use-value';
import { isFontFamily, isFontFile } from '../../shared/settings/css';
import { FONTS } from '../../shared/settings/schema';
import { describeMissingFont } from '../base/wording';
import { useEditor } from '../state/context';
import { AddChoice } from './AddChoice';
import { Pick } from './fields';

const GENERIC = ['monospace', 'serif', 'sans-serif'];

/** A page cannot list the fonts. One that is missing leaves a text as wide as each fallback makes it. */
function isInstalled(fontFamily: string): boolean {
  const name = fontFamily.replace(/,.*|["']/g, '').trim();
  const canvas = document.createElement('canvas').getContext('2d');
  if (!canvas || isFontFile(fontFamily) || [...GENERIC, 'system-ui', 'cursive', 'fantasy'].includes(name))
    return true;
  function widthIn(fonts: string) {
    if (canvas) canvas.font = `72px ${fonts}`;
    return canvas?.measureText('mmmwwwiiill Qg 10 مرحبا 你好').width;
  }
  return GENERIC.some((fallback) => widthIn(`"${name}", ${fallback}`) !== widthIn(fallback));
}

const missing = (font: string) =>
  `La police « ${font} » n’est pas installée sur ce PC : une autre la remplace.`;

export function FontField() {
  const { page, settings, status, mirrors } = useEditor();
  const { fontFamily, show } = settings;
  const missingFile = useValue(mirrors[page].missingFont);
  const files = useValue(useMemo(() => mapValue(status, (said) => said?.fonts?.join('/') ?? ''), [status]));
  const installed = useMemo(() => isInstalled(fontFamily), [fontFamily]);
  const fonts = [...new Set([...FONTS, ...files.split('/').filter(Boolean), ...(show.fonts ?? [])])];
  return (
    <>
      <Pick name="fontFamily" label="Police" options={fonts.map((font) => [font, font])}>
        <AddChoice
          list="fonts"
          label="Ajouter une police"
          help="Le nom d’un fichier du dossier fonts (Marque.ttf), ou celui d’une police installée sur le PC qui affiche les sous-titres."
          refusal="Ce n’est pas un nom de police. Pour un fichier, donnez son nom seul, sans dossier."
          parse={(text) => (isFontFamily(text) ? text : null)}
          added={(font) => `« ${font} » est dans la liste. ${isInstalled(font) ? '' : missing(font)}`}
        />
      </Pick>
      {(!installed || missingFile) && (
        <p className="hint" data-tone="warning">
          {missingFile ? describeMissingFont(missingFile) : missing(fontFamily)}
        </p>
      )}
    </>
  );
}
