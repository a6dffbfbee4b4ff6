import { useEffect, useState } from 'react';
import type { Observable } from '../../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../../shared/base/pages';
import { useValue } from '../../../shared/base/use-value';
import { toSentenceEnd } from '../../base/wording';
import type { Tone } from '../../state/air';
import { useEditor } from '../../state/context';
import type { PageState } from '../../state/page-settings';

export interface Notice {
  text: string;
  tone: Tone;
  page: PageId;
  endedBy?: Observable<unknown>;
}

const SHOWN_MS = { good: 5000, warning: 12_000, error: 20_000 };

function describeSaveFailure(
  { saveFailure }: PageState,
  whichPage: string,
  isBlocked: boolean,
): string | null {
  if (!saveFailure) return null;
  const why = isBlocked
    ? 'OBS bloque ce dock. Refaites la modification dans le dock du serveur.'
    : `${toSentenceEnd(saveFailure.cause)} Nouvel essai automatique.`;
  return `Réglages${whichPage} non enregistrés : ${why}`;
}

/**
 * Shows each new message for a few seconds. One that is already there at the first draw is old, and is not
 * shown.
 */
function TimedMessage({
  message,
  tone,
  prefix,
}: {
  message: Pick<Notice, 'text' | 'endedBy'> | null;
  tone: Tone;
  prefix?: string;
}) {
  const [expired, setExpired] = useState(message);
  useEffect(() => {
    const timer = setTimeout(() => setExpired(message), SHOWN_MS[tone]);
    return () => clearTimeout(timer);
  }, [message, tone]);
  useEffect(() => message?.endedBy?.subscribe(() => setExpired(message)), [message]);
  if (!message || message === expired) return null;
  return (
    <p data-tone={tone}>
      {prefix}
      {message.text}
    </p>
  );
}

/** Shows a failure to save or load for as long as it lasts, and the last action's result for a few seconds. */
export function StatusLine({
  notice,
  presetsFailure,
}: {
  notice: Notice | null;
  presetsFailure: string | null;
}) {
  const editor = useEditor();
  const states = { 1: useValue(editor.pageSettings[1].state), 2: useValue(editor.pageSettings[2].state) };
  const isBlocked = useValue(editor.barrier) === 'blocked';
  const otherPage = editor.page === 1 ? 2 : 1;
  const ownState = states[editor.page];
  const loadProblem = editor.loaded ? 'Liaison avec les réglages perdue' : 'Réglages non chargés';
  const trouble =
    describeSaveFailure(ownState, '', isBlocked) ??
    describeSaveFailure(states[otherPage], ` de la page ${otherPage}`, isBlocked) ??
    (ownState.loadFailure &&
      `${loadProblem} : ${toSentenceEnd(ownState.loadFailure)} Nouvel essai automatique.`) ??
    (presetsFailure && `Liste des presets non chargée : ${toSentenceEnd(presetsFailure)}`);

  return (
    <div className="status-line" role="status">
      {trouble && <p data-tone="error">{trouble}</p>}
      {PAGE_IDS.map((page) => (
        <TimedMessage key={page} message={states[page].refusal} tone="error" />
      ))}
      <TimedMessage
        message={notice}
        tone={notice?.tone ?? 'good'}
        prefix={notice && notice.page !== editor.page ? `Page ${notice.page} – ` : ''}
      />
    </div>
  );
}
