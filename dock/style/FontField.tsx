import { useMemo } from 'react';
import { mapValue } from '../../shared/base/observable';
import { useValue } from '../../shared/base/use-value';
import { isFontFamily, isFontFile } from '../../shared/settings/css';
import { FONTS } from '../../shared/settings/schema';
import { describeMissingFont } from '../base/wording';
import { useEditor } from '../state/context';
import { AddChoice } from './AddChoice';
import { StyleSelect } from './fields';

const FALLBACKS = ['monospace', 'serif', 'sans-serif'];
const GENERIC_FAMILIES = [...FALLBACKS, 'system-ui', 'cursive', 'fantasy'];

/** A page cannot list the fonts. So this measures a text: a missing font leaves it as wide as in each fallback. */
function isInstalled(fontFamily: string): boolean {
  const name = fontFamily.replace(/,.*|["']/g, '').trim();
  const canvas = document.createElement('canvas').getContext('2d');
  if (!canvas || isFontFile(fontFamily) || GENERIC_FAMILIES.includes(name)) return true;
  const measureWidth = (fonts: string) => {
    canvas.font = `72px ${fonts}`;
    return canvas.measureText('mmmwwwiiill Qg 10 مرحبا 你好').width;
  };
  return FALLBACKS.some((fallback) => measureWidth(`"${name}", ${fallback}`) !== measureWidth(fallback));
}

const describeNotInstalled = (font: string) =>
  `La police « ${font} » n’est pas installée sur ce PC : une autre la remplace.`;

export function FontField() {
  const { page, settings, status, mirrors } = useEditor();
  const { fontFamily, show } = settings;
  const missingFile = useValue(mirrors[page].missingFont);
  // The names are joined into one string, so that a new status with the same files draws nothing again.
  const files = useValue(
    useMemo(() => mapValue(status, (serverStatus) => serverStatus?.fonts?.join('/') ?? ''), [status]),
  );
  const installed = useMemo(() => isInstalled(fontFamily), [fontFamily]);
  const fonts = [...new Set([...FONTS, ...files.split('/').filter(Boolean), ...(show.fonts ?? [])])];
  return (
    <>
      <StyleSelect name="fontFamily" label="Police" options={fonts.map((font) => [font, font])}>
        <AddChoice
          list="fonts"
          label="Ajouter une police"
          help="Le nom d’un fichier du dossier fonts (Marque.ttf), ou celui d’une police installée sur le PC qui affiche les sous-titres."
          refusal="Ce n’est pas un nom de police. Pour un fichier, donnez son nom seul, sans dossier."
          parse={(text) => (isFontFamily(text) ? text : null)}
          describeAdded={(font) =>
            `« ${font} » est dans la liste. ${isInstalled(font) ? '' : describeNotInstalled(font)}`
          }
        />
      </StyleSelect>
      {(!installed || missingFile) && (
        <p className="hint" data-tone="warning">
          {missingFile ? describeMissingFont(missingFile) : describeNotInstalled(fontFamily)}
        </p>
      )}
    </>
  );
}
