import { useLocation } from 'wouter';
import { PAGES, type PageId } from '../../../shared/base/pages';
import { useValue } from '../../../shared/base/use-value';
import { listShownLanguages } from '../../../shared/show/take-back/make-clear';
import { buildOverlayAddress, isUnusableFromFile } from '../../base/addresses';
import { capitalise, describeLanguage, formatDuration } from '../../base/wording';
import { type Read, useReads } from '../../connection/reads';
import { useReadProblem } from '../../connection/use-read-problem';
import { AIR_STATES, STALE_MS } from '../../state/air';
import type { Desk } from '../../state/desk';
import { useAir } from '../../state/use-air';

function TextArrival({ desk, read, ageMs }: { desk: Desk; read: Read; ageMs: number | null }) {
  const problem = useReadProblem(desk, read);
  if (problem) return <dd data-tone="error">{capitalise(problem)}</dd>;
  if (ageMs === null) return <dd>Aucun texte pour l’instant.</dd>;
  if (ageMs >= STALE_MS)
    return <dd data-tone="warning">Aucun texte nouveau depuis {formatDuration(ageMs)}.</dd>;
  return <dd data-tone="good">Texte reçu il y a {formatDuration(ageMs)}.</dd>;
}

/** What a technician needs to put one page on air, in this set-up. */
export function PageCard({ desk, page }: { desk: Desk; page: PageId }) {
  const [, navigate] = useLocation();
  const { loaded, onAir } = useValue(desk.pageSettings[page].state);
  const { state, report, ageMs } = useAir(desk, page);
  const reads = useReads(desk, page, report);
  const [read] = reads;
  const [label, tone] = AIR_STATES[state];
  const { file, shown } = buildOverlayAddress(page);
  const knowsAir = !isUnusableFromFile(desk.services.connection);
  return (
    <section className="card" aria-labelledby={`page${page}`}>
      <div className="card-head">
        <h2 id={`page${page}`}>Page {page}</h2>
        <span className="hint">{loaded && listShownLanguages(onAir).map(describeLanguage).join(' + ')}</span>
        {knowsAir && (
          <span className="badge" data-tone={tone}>
            {label}
          </span>
        )}
      </div>
      <dl>
        <dt>
          1. Ajoutez une source Navigateur à la taille du canevas, avec{' '}
          {file ? 'ce fichier local' : 'cette adresse'}
        </dt>
        <dd className="path">{shown}</dd>
        <dt>2. Écrivez une ligne dans{reads.length > 1 && ' l’un de ces fichiers'}</dt>
        {reads.map((each) => (
          <dd key={each.lang + each.label} className="path">
            {each.label}
          </dd>
        ))}
        {read && knowsAir && <TextArrival desk={desk} read={read} ageMs={ageMs} />}
        {!read && <dd>{loaded ? 'Aucun fichier n’est lu.' : '…'}</dd>}
      </dl>
      <div className="buttons">
        <button type="button" className="primary" onClick={() => navigate(PAGES[page].editorRoute)}>
          Réglages – Page {page}
        </button>
        <button type="button" onClick={() => navigate(PAGES[page].overlayRoute)}>
          Sous-titres – Page {page}
        </button>
      </div>
    </section>
  );
}
