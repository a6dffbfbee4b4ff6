import { useMemo, useState } from 'react';
import type { PageId } from '../../../shared/base/pages';
import { useValue } from '../../../shared/base/use-value';
import type { LineEdit } from '../../../shared/settings/schema';
import { createCorrector } from '../../../shared/show/glossary/glossary';
import { formatCount } from '../../base/wording';
import { type Corrections, useCorrections } from '../../controls/use-corrections';
import { useEditor, usePageState } from '../../state/context';
import { useAir, useNow } from '../../state/use-air';
import { useReports } from '../../state/use-reports';
import { findNewRemoval, type Item, wasAbandoned, withEdit } from './items';
import { LineItem } from './LineItem';
import { createLineList, isDrawn } from './list';
import { removeTranslations, withTranslations } from './translations';
import { useFreeze } from './use-freeze';

const COUNTDOWN_MS = 250;

function chooseVerb(text: string | null, formerCorrection: string | undefined): string {
  if (text === '') return 'retrait';
  return text === null || text === formerCorrection ? 'rétablissement' : 'correction';
}

function describeEdit(item: Item, text: string | null, formerCorrection: string | undefined): string {
  const verb = chooseVerb(text, formerCorrection);
  return `${verb} de « ${item.text.length > 30 ? `${item.text.slice(0, 30)}…` : item.text} »`;
}

/** Each item that is being corrected, as it was when its field opened, under the key of its correction. */
type Targets = Map<string, Item>;

const buildKey = (page: PageId, item: Item) => `${page}:${item.key}`;

/** Adds the items whose correction has opened, and drops those whose correction has closed. */
function updateTargets(targets: Targets, corrections: Corrections, page: PageId, items: Item[]) {
  for (const item of items) {
    const key = buildKey(page, item);
    if (corrections.find(key) && !targets.has(key)) targets.set(key, item);
  }
  for (const key of targets.keys()) if (!corrections.find(key)) targets.delete(key);
}

/** An item that is being corrected stays at the top of its page's list, however many have come since. */
function withTargets(items: Item[], targets: Targets, page: PageId): Item[] {
  const ofThisPage = [...targets]
    .filter(([key, target]) => key === buildKey(page, target))
    .map(([, target]) => target);
  const pushedOut = ofThisPage.filter((target) => items.every(({ key }) => key !== target.key));
  return [...pushedOut, ...items];
}

function Lines({ corrections, targets }: { corrections: Corrections; targets: Targets }) {
  const editor = useEditor();
  const { services, pageSettings, mirrors, status, page, edit, say } = editor;
  const { onAir } = usePageState();
  const { listedLanguages } = mirrors[page];
  const latest = useValue(useMemo(() => createLineList(listedLanguages), [listedLanguages]));
  const drawn = useValue(mirrors[page].drawnLines);
  const { state, overlayOpen, isInStep } = useAir(editor, page);
  const variantLanguages = useReports(editor).all.flatMap(
    (report) => (report.page === page && report.variant?.lang) || [],
  );
  const isConfirmed = overlayOpen && isInStep && (state === 'onAir' || state === 'stale');
  const drawnAs = isConfirmed ? 'confirmed' : 'expected';
  const { glossary, masked, edits, delay = 0 } = onAir.show;
  const { items: received, isFrozen, waitingCount, listProps } = useFreeze(latest);
  const languages = listedLanguages.get().map(({ lang }) => lang);
  const current = withTranslations(received, edits ?? [], languages);
  const corrector = useMemo(() => createCorrector({ glossary, masked }), [glossary, masked]);
  const now = useNow(current.some((item) => item.isDelayed) ? COUNTDOWN_MS : null);

  updateTargets(targets, corrections, page, current);
  const items = withTargets(current, targets, page);
  const findFormerCorrection = (item: Item) => edits?.find(({ id }) => id === item.edit?.id)?.retyped;

  function refuse(cause: string) {
    say(cause, 'warning');
    return 'refused' as const;
  }

  async function editItem(item: Item, text: string | null) {
    const progress = listedLanguages.get().find(({ lang }) => item.offList || lang === item.lang)?.progress;
    if (!progress) return 'refused';
    if (text !== null && wasAbandoned(item, progress))
      return refuse('L’outil a abandonné cette ligne : elle ne s’affiche plus.');
    const settings = () => pageSettings[page].state.get().settings;
    const previousEdits = settings().show.edits ?? [];
    const next = withEdit(previousEdits, item, text, progress);
    const outcome = edit(
      { show: { edits: next } },
      { label: describeEdit(item, text, findFormerCorrection(item)) },
    );
    const removal = findNewRemoval(previousEdits, next);
    const save = (all: LineEdit[]) => void edit({ show: { edits: all } }, { isFollowUp: true });
    const found = [...(status.get()?.languages[page] ?? []), ...variantLanguages];
    if (removal) removeTranslations(item, removal, { source: services.source, page, found, settings, save });
    return outcome;
  }

  /** A correction replaces the words that its field was opened on, whatever has been said since. */
  async function correct(item: Item, text: string) {
    const target = targets.get(buildKey(page, item)) ?? item;
    const wasRemovedSince = item.edit?.text === '' && target.edit?.text !== '';
    if (wasRemovedSince) return refuse('Cette ligne vient d’être retirée : rétablissez-la pour la corriger.');
    return editItem(target, text);
  }

  /** The time left to edit an item before it airs, less the time that an edit takes to reach the overlays. */
  function countSecondsLeft({ isDelayed, beganAt, cleared, edit }: Item): number | null {
    const ms = beganAt + delay * 1000 - now;
    if (!isDelayed || ms <= 0 || cleared || edit?.text === '') return null;
    return Math.max(0, Math.ceil((ms - services.store.lagMs) / 1000));
  }

  return (
    <div className="list-frame">
      <ul className="lines" aria-label="Lignes" {...listProps}>
        {items.map((item, index) => {
          const key = buildKey(page, item);
          const formerCorrection = findFormerCorrection(item);
          const text = item.edit?.text || formerCorrection || item.text;
          const shown = corrector.correct([text])[0] || text;
          return (
            <LineItem
              key={item.key}
              {...{ item, shown, formerCorrection }}
              air={isDrawn(item, shown, drawn) ? drawnAs : undefined}
              secondsLeft={countSecondsLeft(item)}
              showsLanguage={languages.length > 1 || item.offList !== undefined}
              isFrozen={isFrozen && index < items.length - 1}
              typed={corrections.find(key)}
              onOpen={() => corrections.open(key, [text])}
              onType={(texts) => corrections.type(key, texts)}
              onClose={() => corrections.close(key)}
              onEdit={(edited) => editItem(item, edited)}
              onCorrect={(edited) => correct(item, edited)}
            />
          );
        })}
      </ul>
      {items.length === 0 && (
        <p className="empty">Les lignes reçues s’affichent ici, à retirer ou à corriger.</p>
      )}
      {waitingCount > 0 && (
        <p className="lines-waiting">↓ {formatCount(waitingCount, 'nouvelle ligne', 'nouvelles lignes')}</p>
      )}
    </div>
  );
}

/** The corrections outlast a visit to the other page. */
export function LineList() {
  const [targets] = useState<Targets>(() => new Map());
  return <Lines key={useEditor().page} corrections={useCorrections('lines')} targets={targets} />;
}
