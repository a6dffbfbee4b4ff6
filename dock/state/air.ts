// What the audience sees of a page, as far as that is known.
import { PAGES, type PageId } from '../../shared/base/pages';
import { hasContent, type Report } from '../../shared/link/reports/report';
import { channels } from '../../shared/settings/css';
import type { Settings } from '../../shared/settings/schema';
import { problemOf } from '../../shared/sources/problems';
import type { Barrier } from './access';
import type { Captions } from './captions';
import type { DraftState } from './draft';

export type Tone = 'good' | 'warning' | 'error';

export const STALE_MS = 60_000;
/** Two backlogs are each rounded to the second. */
const IN_STEP_S = 1;

export const AIR_STATES = {
  loading: ['chargement…', undefined],
  offline: ['hors ligne', 'error'],
  hideFailed: ['échec du masquage', 'error'],
  hiding: ['masquage…', 'warning'],
  unsaved: ['non enregistré', 'error'],
  blocked: ['dock bloqué', 'error'],
  refused: ['lecture seule', 'error'],
  hidden: ['masqué', 'error'],
  captionsOnly: ['CC seuls', 'good'],
  captionsStuck: ['CC non envoyés', 'warning'],
  noOverlay: ['aucune source', 'warning'],
  offScene: ['hors scène', 'warning'],
  transparent: ['transparent', 'error'],
  message: ['message', 'warning'],
  cue: ['conduite', 'good'],
  blank: ['blanc', 'warning'],
  unreadable: ['texte illisible', 'error'],
  noFile: ['aucun fichier', 'warning'],
  stale: ['texte arrêté', 'warning'],
  empty: ['écran vide', undefined],
  onAir: ['à l’antenne', 'good'],
  preview: ['aperçu', undefined],
} as const satisfies Record<string, readonly [string, Tone | undefined]>;

type AirState = keyof typeof AIR_STATES;

export interface Facts {
  page: PageId;
  draft: Pick<DraftState, 'loaded' | 'loadFailure' | 'saveFailure' | 'settings' | 'onAir'>;
  /** What the page's overlays report, its variants included. */
  reports: Report[];
  /** Whether no overlay can be open without being heard. */
  hearsAll: boolean;
  /** What the dock works out by itself. */
  own: Report | null;
  barrier?: Barrier;
  captions?: Captions | null;
  now: number;
}

export interface Air {
  state: AirState;
  /** The report that it goes by: an overlay's if there is one, else the dock's own. */
  report: Report | null;
  /** Whether an overlay is open; `null` if that cannot be known. */
  overlayOpen: boolean | null;
  captions: Captions | null;
  /** Whether the dock's own picture is where the overlay's is. Under a pace, it starts again as the page is opened. */
  isInStep: boolean;
  /** How long ago the text last changed. */
  ageMs: number | null;
}

/** The field that makes a page's text impossible to see, if any. */
export function invisibleBy(settings: Settings, page: PageId): 'opacity' | 'color' | null {
  if (PAGES[page].hasOpacity && settings.opacity === 0) return 'opacity';
  return channels(settings.color)?.a === 0 ? 'color' : null;
}

/** Why no text can come, if that is so. A history that fails does not stop the current line. */
export function readState({ reads }: Report): 'unreadable' | 'noFile' | null {
  const [first] = reads;
  const own = reads.filter(({ lang }) => lang === first?.lang);
  const works = own.some(({ state }) => state === 'found' || state === 'pending');
  if ((first && problemOf(first)) || (!works && own.some(problemOf))) return 'unreadable';
  return works ? null : 'noFile';
}

const rank = (report: Report) =>
  (report.offScene ? 0 : 4) + (report.hidden ? 0 : 2) + (hasContent(report) ? 1 : 0);

export const sortBestFirst = (reports: Report[]) => [...reports].sort((a, b) => rank(b) - rank(a));

/** The state of a picture that is in the programme and not hidden. */
function findContentState(report: Report, now: number): AirState {
  const { content, changedAt } = report;
  if (content !== 'text' && content !== 'nothing') return content;
  const isStale = changedAt !== null && now - changedAt >= STALE_MS;
  return readState(report) ?? (isStale ? 'stale' : content === 'text' ? 'onAir' : 'empty');
}

export function findVariantState(report: Report, { hideSubtitles }: Settings, now: number): AirState {
  if (report.hidden) return 'hidden';
  if (hideSubtitles) return 'hiding';
  return report.offScene ? 'offScene' : findContentState(report, now);
}

function stateOf(
  { page, draft, reports, barrier, now }: Facts,
  { report, overlayOpen, captions }: Omit<Air, 'state'>,
): AirState {
  const { loaded, loadFailure, saveFailure, settings, onAir } = draft;
  if (settings.hideSubtitles && !onAir.hideSubtitles) return saveFailure ? 'hideFailed' : 'hiding';
  if (barrier) return barrier;
  if (loadFailure) return 'offline';
  if (!loaded || !report) return 'loading';
  if (onAir.hideSubtitles) return reports.some(({ hidden }) => !hidden) ? 'hiding' : 'hidden';
  if (saveFailure) return 'unsaved';
  const isCaptionsOnly = onAir.show.captions === 'only';
  if (isCaptionsOnly && captions !== 'sending' && captions !== 'encoder') return 'captionsStuck';
  if (!isCaptionsOnly) {
    if (overlayOpen === false) return 'noOverlay';
    if (report.offScene) return 'offScene';
    if (invisibleBy(onAir, page) && !report.hidden) return 'transparent';
  }
  if (report.hidden) return 'hidden';
  const state = findContentState(report, now);
  const isTrouble = state === 'unreadable' || state === 'noFile' || state === 'stale';
  if (isCaptionsOnly && !isTrouble) return 'captionsOnly';
  return !overlayOpen && (state === 'onAir' || state === 'empty') ? 'preview' : state;
}

/** The page's own picture speaks for it; failing that, a variant in its language. */
function chooseReport({ reports, draft }: Facts): Report | undefined {
  const sorted = sortBestFirst(reports);
  const { currentLang } = draft.onAir;
  return (
    sorted.find(({ variant }) => !variant) ??
    sorted.find(({ variant }) => (variant?.lang ?? currentLang) === currentLang)
  );
}

export function airOf(facts: Facts): Air {
  const { own, hearsAll, now, captions = null } = facts;
  const best = chooseReport(facts);
  const report = best ?? own;
  const changedAt = report?.changedAt ?? null;
  const known = {
    report,
    captions,
    isInStep: Math.abs((report?.backlog ?? 0) - (own?.backlog ?? 0)) <= IN_STEP_S,
    overlayOpen: best !== undefined || (hearsAll ? false : null),
    ageMs: changedAt === null ? null : Math.max(0, now - changedAt),
  };
  return { ...known, state: stateOf(facts, known) };
}
