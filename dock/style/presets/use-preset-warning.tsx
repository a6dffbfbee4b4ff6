import type { ReactNode } from 'react';
import { useValue } from '../../../shared/base/use-value';
import { useEditor } from '../../state/context';
import { useReports } from '../../state/use-reports';

/** Gives a function that warns of the pictures that use a preset. `style` is the one that they would take. */
export function usePresetWarning(style: string) {
  const editor = useEditor();
  const { all, hearsAll } = useReports(editor);
  const pictures = [...all, ...useValue(editor.obsOverlays)];
  return (name: string): ReactNode => {
    const user = pictures.find(({ variant }) => variant?.look === name);
    if (user)
      return (
        <p data-tone="warning">
          Ce preset est utilisé par une image de la page {user.page}. Elle prendra aussitôt {style}.
        </p>
      );
    return !hearsAll && <p className="hint">Une image dont l’adresse nomme ce preset prendra {style}.</p>;
  };
}
