import { useEffect, useState } from 'react';
import { CALLS } from '../../shared/api/calls';
import { lastChange } from '../../shared/lines/text';
import { shownLanguages } from '../../shared/show/clear';
import { FILE_PROBLEMS } from '../../shared/sources/problems';
import type { FileState } from '../../shared/text/reading';
import { useValue } from '../../shared/use-value';
import { type Tone, useEditor } from '../state/context';
import { decimal, duration } from '../wording';
import { blockedReason, unreachableReason } from './diagnose';
import { useAirStatus } from './use-air-status';

const PROBE_EVERY_MS = 5000;

/** Why an address cannot be read. It is only probed while the panel is open. */
function useReason(url: string | null, failing: boolean, open: boolean): string | null {
  const [probed, setProbed] = useState<{ url: string; reason: string }>();
  const blocked = url && blockedReason(url, location.href);
  useEffect(() => {
    if (!url || blocked || !failing || !open) return;
    const probe = async () => setProbed({ url, reason: await unreachableReason(url) });
    const timer = setInterval(probe, PROBE_EVERY_MS);
    void probe();
    return () => clearInterval(timer);
  }, [url, blocked, failing, open]);
  return blocked || (failing && probed?.url === url ? probed.reason : null);
}

function Fact({ tone, children }: { tone?: Tone; children: string }) {
  return <li data-tone={tone}>{children}</li>;
}

function FileFact(props: {
  label: string;
  url: string | null;
  state: FileState;
  empty: boolean;
  open: boolean;
}) {
  const { label, url, state, empty, open } = props;
  const problem = useReason(url, state === 'unreachable', open) ?? FILE_PROBLEMS[state];
  const found =
    state === 'found' ? `trouvé${empty ? ', vide' : ''}` : state === 'pending' ? 'lecture…' : 'introuvable';
  return (
    <li>
      {label} :{' '}
      <b data-tone={problem ? 'error' : state === 'found' ? 'good' : 'warning'}>{problem ?? found}</b>
    </li>
  );
}

function LanguageFacts({ lang, open }: { lang: string; open: boolean }) {
  const { services, page } = useEditor();
  const source = services.sources.dock;
  const text = useValue(source.feed(page, lang));
  const [now, setNow] = useState(() => performance.now());

  useEffect(() => {
    if (!open) return;
    setNow(performance.now());
    const timer = setInterval(() => setNow(performance.now()), 1000);
    return () => clearInterval(timer);
  }, [open]);

  const changedAt = text ? lastChange([...text.gone, ...text.lines]) : Number.NEGATIVE_INFINITY;
  const age = duration(Math.max(0, now - (text?.offset ?? 0) - changedAt));
  const origins = source.origins(page, lang);
  return (
    <>
      {origins.map(({ kind, label, url }) => (
        <FileFact
          key={kind}
          label={label}
          url={url}
          state={text?.files[kind].state ?? 'pending'}
          empty={text?.files[kind].empty ?? true}
          open={open}
        />
      ))}
      {origins.length === 0 && <Fact tone="error">Aucun fichier n’est lu : leurs deux noms sont vides.</Fact>}
      {Number.isFinite(changedAt) && (
        <Fact>
          {changedAt === text?.foundAt
            ? `Texte inchangé depuis le début de la lecture, il y a ${age}.`
            : `Texte modifié il y a ${age}.`}
        </Fact>
      )}
    </>
  );
}

/** The answers to "why is nothing showing?". */
export function Diagnosis({ open }: { open: boolean }) {
  const { services, page, onAir, loadFailure } = useEditor();
  const { api } = services.connection;
  const { overlayOpen } = useAirStatus();
  const apiReason = useReason(api && api + CALLS.getSettings[page].path.slice(1), loadFailure !== null, open);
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
      <Fact tone={onAir.hideSubtitles ? 'error' : 'good'}>
        {onAir.hideSubtitles ? 'Les sous-titres sont masqués.' : 'Les sous-titres sont visibles.'}
      </Fact>
      {shownLanguages(onAir).map((lang) => (
        <LanguageFacts key={`${page}${lang}`} lang={lang} open={open} />
      ))}
      {message?.trim() && <Fact tone="warning">Un message remplace le texte.</Fact>}
      {cleared && <Fact>Le texte d’avant le dernier effacement ne s’affiche plus.</Fact>}
      {Boolean(delay) && <Fact tone="warning">{`Le texte est retardé de ${decimal(delay ?? 0)} s.`}</Fact>}
      {Boolean(onAir.extras.clearAfter) && (
        <Fact>{`Le texte quitte l’écran après ${decimal(onAir.extras.clearAfter ?? 0)} s de silence.`}</Fact>
      )}
    </ul>
  );
}
