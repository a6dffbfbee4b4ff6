import { useEffect, useState } from 'react';
import { PAGE_IDS, type PageId } from '../../../shared/base/pages';
import { useValue } from '../../../shared/base/use-value';
import { ending } from '../../base/wording';
import type { Tone } from '../../state/air';
import { useEditor } from '../../state/context';
import type { DraftState } from '../../state/draft';

export interface Said {
  text: string;
  tone: Tone;
  page: PageId;
}

const SHOWN_MS = { good: 5000, warning: 12_000, error: 20_000 };

function unsaved({ saveFailure }: DraftState, what: string, blocked: boolean): string | null {
  if (!saveFailure) return null;
  const why = blocked
    ? 'OBS bloque ce dock. Refaites la modification dans le dock du serveur.'
    : `${ending(saveFailure.cause)} Nouvel essai automatique.`;
  return `Réglages${what} non enregistrés : ${why}`;
}

/** A message, for a while. */
function Passing({
  message,
  tone,
  prefix,
}: {
  message: { text: string } | null;
  tone: Tone;
  prefix?: string;
}) {
  const [expired, setExpired] = useState(message);
  useEffect(() => {
    const timer = setTimeout(() => setExpired(message), SHOWN_MS[tone]);
    return () => clearTimeout(timer);
  }, [message, tone]);
  return (
    message &&
    message !== expired && (
      <p data-tone={tone}>
        {prefix}
        {message.text}
      </p>
    )
  );
}

/** What is not saved or not loaded, for as long as that lasts; and the last action's result, for a while. */
export function StatusLine({ said, listFailure }: { said: Said | null; listFailure: string | null }) {
  const editor = useEditor();
  const states = { 1: useValue(editor.drafts[1].state), 2: useValue(editor.drafts[2].state) };
  const blocked = useValue(editor.barrier) === 'blocked';
  const otherPage = editor.page === 1 ? 2 : 1;
  const own = states[editor.page];
  const unloaded = editor.loaded ? 'Liaison avec les réglages perdue' : 'Réglages non chargés';
  const trouble =
    unsaved(own, '', blocked) ??
    unsaved(states[otherPage], ` de la page ${otherPage}`, blocked) ??
    (own.loadFailure && `${unloaded} : ${ending(own.loadFailure)} Nouvel essai automatique.`) ??
    (listFailure && `Liste des presets non chargée : ${ending(listFailure)}`);

  return (
    <div className="status-line" role="status">
      {trouble && <p data-tone="error">{trouble}</p>}
      {PAGE_IDS.map((page) => (
        <Passing key={page} message={states[page].refusal} tone="error" />
      ))}
      <Passing
        message={said}
        tone={said?.tone ?? 'good'}
        prefix={said && said.page !== editor.page ? `Page ${said.page} – ` : ''}
      />
    </div>
  );
}
