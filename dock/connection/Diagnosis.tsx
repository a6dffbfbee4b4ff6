import { CALLS } from '../../shared/link/api/calls';
import { decimal, duration } from '../base/wording';
import type { Tone } from '../state/air';
import { useEditor } from '../state/context';
import { useAir } from '../state/use-air';
import { useReason } from './diagnose';
import { type Read, useOwnTrouble, useReads } from './reads';
import { useProblem } from './use-problem';

function Fact({ tone, children }: { tone?: Tone; children: string }) {
  return <li data-tone={tone}>{children}</li>;
}

function ReadFact({ read }: { read: Read }) {
  const problem = useProblem(useEditor(), read);
  const { label, state } = read;
  const found = state === 'found' ? 'trouvé' : state === 'pending' ? 'lecture…' : 'introuvable';
  return (
    <li>
      {label} :{' '}
      <b data-tone={problem ? 'error' : state === 'found' ? 'good' : 'warning'}>{problem ?? found}</b>
    </li>
  );
}

/** The answers to "why is nothing showing?". */
export function Diagnosis() {
  const editor = useEditor();
  const { services, page, onAir, loadFailure } = editor;
  const { api } = services.connection;
  const { overlayOpen, report, ageMs } = useAir(editor, page);
  const reads = useReads(editor, page, report);
  const ownTrouble = useOwnTrouble(editor, page, reads);
  const apiReason = useReason(
    api && api + CALLS.getSettings[page].path.slice(1),
    loadFailure ? 'failing' : editor.loaded ? 'read' : 'pending',
  );
  const { delay, message, cleared } = onAir.show;
  const place = api ?? 'stockage du navigateur';

  return (
    <ul className="stack hint">
      <Fact tone={loadFailure ? 'error' : undefined}>
        {loadFailure ? `Réglages (${place}) : ${apiReason ?? loadFailure}.` : `Réglages : ${place}.`}
      </Fact>
      {overlayOpen === null ? (
        <Fact>Ce dock ne peut pas savoir si une source est ouverte.</Fact>
      ) : (
        <Fact tone={overlayOpen ? 'good' : 'error'}>
          {overlayOpen
            ? 'Une source de cette page est ouverte.'
            : 'Aucune source de cette page n’est ouverte.'}
        </Fact>
      )}
      {onAir.hideSubtitles && <Fact tone="error">Les sous-titres sont masqués.</Fact>}
      {reads.map((read) => (
        <ReadFact key={`${read.lang}${read.label}`} read={read} />
      ))}
      {ownTrouble && <ReadFact read={ownTrouble} />}
      {ageMs !== null && <Fact>{`Texte trouvé ou modifié il y a ${duration(ageMs)}.`}</Fact>}
      {message?.trim() && <Fact tone="warning">Un message remplace le texte.</Fact>}
      {cleared && <Fact>Le texte d’avant le dernier effacement ne s’affiche plus.</Fact>}
      {Boolean(delay) && <Fact tone="warning">{`Le texte est retardé de ${decimal(delay ?? 0)} s.`}</Fact>}
      {Boolean(onAir.extras.clearAfter) && (
        <Fact>{`Le texte quitte l’écran après ${decimal(onAir.extras.clearAfter ?? 0)} s de silence.`}</Fact>
      )}
    </ul>
  );
}
