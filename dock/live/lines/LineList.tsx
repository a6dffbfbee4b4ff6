import { useMemo, useState } from 'react';
import { useValue } from '../../../shared/base/use-value';
import type { LineEdit } from '../../../shared/settings/schema';
import { createCorrector } from '../../../shared/show/glossary/glossary';
import { count } from '../../base/wording';
import { type Corrections, useCorrections } from '../../controls/use-corrections';
import { useEditor, useStored } from '../../state/context';
import { useAir, useNow } from '../../state/use-air';
import { useReports } from '../../state/use-reports';
import { findNewRemoval, type Item, wasAbandoned, withEdit } from './items';
import { LineItem } from './LineItem';
import { createLineList, isDrawn } from './list';
import { removeTranslations, withTranslations } from './translations';
import { useHold } from './use-hold';

const COUNTDOWN_MS = 250;

function describeEdit(item: Item, text: string | null, former: string | undefined): string {
  const verb = text === '' ? 'retrait' : text === null || text === former ? 'rétablissement' : 'correction';
  return `${verb} de « ${item.text.length > 30 ? `${item.text.slice(0, 30)}…` : item.text} »`;
}

/** The lines as they were when their corrections were first seen open. */
type Targets = Map<string, Item>;

function Lines({ corrections, targets }: { corrections: Corrections; targets: Targets }) {
  const editor = useEditor();
  const { services, drafts, mirrors, status, page, edit, say } = editor;
  const { onAir } = useStored();
  const { listed } = mirrors[page];
  const latest = useValue(useMemo(() => createLineList(listed), [listed]));
  const drawn = useValue(mirrors[page].drawn);
  const { state, overlayOpen, isInStep } = useAir(editor, page);
  const variantLanguages = useReports(editor).all.flatMap(
    (report) => (report.page === page && report.variant?.lang) || [],
  );
  const drawnAs =
    overlayOpen && isInStep && (state === 'onAir' || state === 'stale') ? 'confirmed' : 'expected';
  const { glossary, masked, edits, delay = 0 } = onAir.show;
  const { items: received, held, added, props } = useHold(latest);
  const languages = listed.get().map(({ lang }) => lang);
  const current = withTranslations(received, edits ?? [], languages);
  const corrector = useMemo(() => createCorrector({ glossary, masked }), [glossary, masked]);
  const now = useNow(current.some((item) => item.held) ? COUNTDOWN_MS : null);

  // A line that is being corrected stays, however many have come since.
  const keyOf = (item: Item) => `${page}:${item.key}`;
  for (const item of current)
    if (corrections.find(keyOf(item)) && !targets.has(keyOf(item))) targets.set(keyOf(item), item);
  for (const key of targets.keys()) if (!corrections.find(key)) targets.delete(key);
  const left = [...targets].filter(
    ([key, target]) => key === keyOf(target) && current.every((item) => item.key !== target.key),
  );
  const items = [...left.map(([, target]) => target), ...current];
  const formerOf = (item: Item) => edits?.find(({ id }) => id === item.edit?.id)?.retyped;

  function refuse(cause: string) {
    say(cause, 'warning');
    return 'refused' as const;
  }

  async function change(item: Item, text: string | null) {
    const progress = listed.get().find(({ lang }) => item.offList || lang === item.lang)?.progress;
    if (!progress) return 'refused';
    if (text !== null && wasAbandoned(item, progress))
      return refuse('L’outil a abandonné cette ligne : elle ne s’affiche plus.');
    const settings = () => drafts[page].state.get().settings;
    const known = settings().show.edits ?? [];
    const next = withEdit(known, item, text, progress);
    const outcome = edit({ show: { edits: next } }, { label: describeEdit(item, text, formerOf(item)) });
    const removal = findNewRemoval(known, next);
    const save = (all: LineEdit[]) => void edit({ show: { edits: all } }, { isFollowUp: true });
    const found = [...(status.get()?.languages[page] ?? []), ...variantLanguages];
    if (removal) removeTranslations(item, removal, { source: services.source, page, found, settings, save });
    return outcome;
  }

  /** A correction replaces the words that its field was opened on, whatever has been said since. */
  async function correct(item: Item, text: string) {
    const target = targets.get(keyOf(item)) ?? item;
    const wasRemovedSince = item.edit?.text === '' && target.edit?.text !== '';
    if (wasRemovedSince) return refuse('Cette ligne vient d’être retirée : rétablissez-la pour la corriger.');
    return change(target, text);
  }

  /** What an edit may take to reach the overlays is not time in which to make one. */
  function secondsLeft({ held, beganAt, cleared, edit }: Item): number | null {
    const ms = beganAt + delay * 1000 - now;
    if (!held || ms <= 0 || cleared || edit?.text === '') return null;
    return Math.max(0, Math.ceil((ms - services.store.lagMs) / 1000));
  }

  return (
    <div className="list-frame">
      <ul className="lines" aria-label="Lignes" {...props}>
        {items.map((item, index) => {
          const former = formerOf(item);
          const text = item.edit?.text || former || item.text;
          const shown = corrector.correct([text])[0] || text;
          return (
            <LineItem
              key={item.key}
              {...{ item, shown, former }}
              air={isDrawn(item, shown, drawn) ? drawnAs : undefined}
              seconds={secondsLeft(item)}
              namesLanguage={languages.length > 1 || item.offList !== undefined}
              frozen={held && index < items.length - 1}
              typed={corrections.find(keyOf(item))}
              onOpen={() => corrections.open(keyOf(item), [text])}
              onType={(texts) => corrections.type(keyOf(item), texts)}
              onClose={() => corrections.close(keyOf(item))}
              onEdit={(edited) => change(item, edited)}
              onCorrect={(edited) => correct(item, edited)}
            />
          );
        })}
      </ul>
      {items.length === 0 && (
        <p className="empty">Les lignes reçues s’affichent ici, à retirer ou à corriger.</p>
      )}
      {held && added > 0 && (
        <p className="lines-waiting">↓ {count(added, 'nouvelle ligne', 'nouvelles lignes')}</p>
      )}
    </div>
  );
}

/** The corrections outlast a visit to the other page. */
export function LineList() {
  const [targets] = useState<Targets>(() => new Map());
  return <Lines key={useEditor().page} corrections={useCorrections('lines')} targets={targets} />;
}
