import type { ReactNode } from 'react';
import { useValue } from '../../../shared/base/use-value';
import { useEditor } from '../../state/context';
import { useReports } from '../../state/use-reports';

const OUTCOME = 'Une image dont l’adresse nomme ce preset prendra le style de sa page.';

/** Gives a function that says what renaming or deleting a preset would change on air. */
export function usePresetWarning() {
  const editor = useEditor();
  const { all, hearsAll } = useReports(editor);
  const pictures = [...all, ...useValue(editor.obsOverlays)];
  return (name: string): ReactNode => {
    const user = pictures.find(({ variant }) => variant?.look === name);
    if (user)
      return (
        <p data-tone="warning">
          Ce preset est utilisé par une image de la page {user.page}. Elle prendra aussitôt le style de sa
          page.
        </p>
      );
    return !hearsAll && <p className="hint">{OUTCOME}</p>;
  };
}
