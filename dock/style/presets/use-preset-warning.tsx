import type { ReactNode } from 'react';
import { useValue } from '../../../shared/base/use-value';
import { useEditor } from '../../state/context';
import { useReports } from '../../state/use-reports';

/**
 * Gives a function that warns if an overlay's address names a preset. `style` says in French what that overlay
 * would change to, as in « le nouveau style ».
 */
export function usePresetWarning(style: string) {
  const editor = useEditor();
  const { all, hearsAll } = useReports(editor);
  const overlays = [...all, ...useValue(editor.obsOverlays)];
  return (name: string): ReactNode => {
    const overlay = overlays.find(({ variant }) => variant?.look === name);
    if (overlay)
      return (
        <p data-tone="warning">
          Ce preset est utilisé par une image de la page {overlay.page}. Elle prendra aussitôt {style}.
        </p>
      );
    return !hearsAll && <p className="hint">Une image dont l’adresse nomme ce preset prendra {style}.</p>;
  };
}
