import { useEffect, useState } from 'react';
import { useValue } from '../../shared/use-value';
import { type Tone, useEditor } from '../state/context';
import type { DraftState } from '../state/draft';
import { ending } from '../wording';

export interface Said {
  text: string;
  tone: Tone;
}

const SHOWN_MS = { good: 5000, warning: 12_000, error: 20_000 };

function unsaved({ saveFailure }: DraftState, what: string): string | null {
  return (
    saveFailure && `Réglages${what} non enregistrés : ${ending(saveFailure.cause)} Nouvel essai automatique.`
  );
}

/** What is not saved or not loaded, for as long as that lasts; and the last action's result, for a while. */
export function StatusLine({ said, listFailure }: { said: Said | null; listFailure: string | null }) {
  const editor = useEditor();
  const otherPage = editor.page === 1 ? 2 : 1;
  const other = useValue(editor.drafts[otherPage].state);
  const [expired, setExpired] = useState<Said | null>(null);

  useEffect(() => {
    if (!said) return;
    const timer = setTimeout(() => setExpired(said), SHOWN_MS[said.tone]);
    return () => clearTimeout(timer);
  }, [said]);

  const unloaded = editor.loaded ? 'Liaison avec les réglages perdue' : 'Réglages non chargés';
  const trouble =
    unsaved(editor, '') ??
    unsaved(other, ` de la page ${otherPage}`) ??
    (editor.loadFailure && `${unloaded} : ${ending(editor.loadFailure)} Nouvel essai automatique.`) ??
    (listFailure && `Liste des presets non chargée : ${ending(listFailure)}`);

  return (
    <div className="status-line" role="status">
      {trouble && <p data-tone="error">{trouble}</p>}
      {said && said !== expired && <p data-tone={said.tone}>{said.text}</p>}
    </div>
  );
}
