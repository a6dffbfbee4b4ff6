import { useMemo } from 'react';
import { isFontFamily } from '../../shared/settings/css';
import { FONTS } from '../../shared/settings/schema';
import { useEditor } from '../state/context';
import { AddChoice } from './AddChoice';
import { Pick } from './fields';

const GENERIC = ['monospace', 'serif', 'sans-serif'];

/** A page cannot list the fonts. One that is missing leaves a text as wide as each fallback makes it. */
function isInstalled(fontFamily: string): boolean {
  const name = fontFamily.replace(/,.*|["']/g, '').trim();
  const canvas = document.createElement('canvas').getContext('2d');
  if (!canvas || [...GENERIC, 'system-ui', 'cursive', 'fantasy'].includes(name)) return true;
  function widthIn(fonts: string) {
    if (canvas) canvas.font = `72px ${fonts}`;
    return canvas?.measureText('mmmwwwiiill Qg 10 مرحبا 你好').width;
  }
  return GENERIC.some((fallback) => widthIn(`"${name}", ${fallback}`) !== widthIn(fallback));
}

const missing = (font: string) =>
  `La police « ${font} » n’est pas installée sur ce PC : une autre la remplace.`;

export function FontField() {
  const { fontFamily, show } = useEditor().settings;
  const installed = useMemo(() => isInstalled(fontFamily), [fontFamily]);
  const fonts = [...new Set([...FONTS, ...(show.fonts ?? [])])];
  return (
    <>
      <Pick name="fontFamily" label="Police" options={fonts.map((font) => [font, font])}>
        <AddChoice
          list="fonts"
          label="Ajouter une police"
          help="Son nom exact. Elle doit être installée sur le PC qui affiche les sous-titres."
          refusal="Ce n’est pas un nom de police."
          parse={(text) => (isFontFamily(text) ? text : null)}
          added={(font) => `« ${font} » est dans la liste. ${isInstalled(font) ? '' : missing(font)}`}
        />
      </Pick>
      {!installed && (
        <p className="hint" data-tone="warning">
          {missing(fontFamily)}
        </p>
      )}
    </>
  );
}
