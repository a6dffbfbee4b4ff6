// Works out what the audience sees of a page, from its settings and its overlays' reports.
import { PAGES, type PageId } from '../../shared/base/pages';
import { hasContent, type Report } from '../../shared/link/reports/report';
import { parseRgba } from '../../shared/settings/css';
import type { Settings } from '../../shared/settings/schema';
import { describeFileProblem } from '../../shared/sources/problems';
import type { Barrier } from './access';
import type { Captions } from './captions';
import type { PageState } from './page-settings';

export type Tone = 'good' | 'warning' | 'error';

export const STALE_MS = 60_000;
/** Backlogs are rounded to the second, so two that are in step may differ by this much. */
const IN_STEP_S = 1;

/** Each state's label and tone. */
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

interface Facts {
  page: PageId;
  pageState: Pick<PageState, 'loaded' | 'loadFailure' | 'saveFailure' | 'settings' | 'onAir'>;
  /** What the page's overlays report, its variants included. */
  reports: Report[];
  /** Whether every open overlay is sure to be among `reports`. */
  hearsAll: boolean;
  /** The report of the dock's own mirror of the page. */
  ownReport: Report | null;
  barrier?: Barrier;
  captions?: Captions | null;
  now: number;
}

export interface Air {
  state: AirState;
  /** The report that `state` is based on: an overlay's if there is one, else the dock's own. */
  report: Report | null;
  /** Whether an overlay is open; `null` if that cannot be known. */
  overlayOpen: boolean | null;
  captions: Captions | null;
  /**
   * Whether the dock's own picture is where the overlay's is. Under a pace, the dock's starts afresh when it
   * opens.
   */
  isInStep: boolean;
  /** How long ago the text last changed. */
  ageMs: number | null;
}

/** The field that makes a page's text impossible to see, if any. */
export function findInvisibleField(settings: Settings, page: PageId): 'opacity' | 'color' | null {
  if (PAGES[page].hasOpacity && settings.opacity === 0) return 'opacity';
  return parseRgba(settings.color)?.a === 0 ? 'color' : null;
}

/** Why no text can come, or `null` if it can. A history that fails does not stop the current line. */
export function findReadTrouble({ reads }: Report): 'unreadable' | 'noFile' | null {
  const [first] = reads;
  const files = reads.filter(({ lang }) => lang === first?.lang);
  if (first && describeFileProblem(first)) return 'unreadable';
  if (files.some(({ state }) => state === 'found' || state === 'pending')) return null;
  return files.some(describeFileProblem) ? 'unreadable' : 'noFile';
}

/** Being in the programme counts most, then not being hidden, then having something to show. */
const rankReport = (report: Report) =>
  (report.offScene ? 0 : 4) + (report.hidden ? 0 : 2) + (hasContent(report) ? 1 : 0);

export const sortBestFirst = (reports: Report[]) =>
  [...reports].sort((a, b) => rankReport(b) - rankReport(a));

/** The state of a picture that is in the programme and not hidden. */
function findContentState(report: Report, now: number): AirState {
  const { content, changedAt } = report;
  if (content !== 'text' && content !== 'nothing') return content;
  const trouble = findReadTrouble(report);
  if (trouble) return trouble;
  if (changedAt !== null && now - changedAt >= STALE_MS) return 'stale';
  return content === 'text' ? 'onAir' : 'empty';
}

export function findVariantState(report: Report, { hideSubtitles }: Settings, now: number): AirState {
  if (report.hidden) return 'hidden';
  if (hideSubtitles) return 'hiding';
  return report.offScene ? 'offScene' : findContentState(report, now);
}

/** The state of a page that sends closed captions and shows no picture. */
function findCaptionsOnlyState({ captions, now }: Facts, report: Report): AirState {
  if (captions !== 'sending' && captions !== 'encoder') return 'captionsStuck';
  if (report.hidden) return 'hidden';
  const state = findContentState(report, now);
  const isTrouble = state === 'unreadable' || state === 'noFile' || state === 'stale';
  return isTrouble ? state : 'captionsOnly';
}

function findPictureState(
  { page, pageState, now }: Facts,
  report: Report,
  overlayOpen: boolean | null,
): AirState {
  if (overlayOpen === false) return 'noOverlay';
  if (report.offScene) return 'offScene';
  if (report.hidden) return 'hidden';
  if (findInvisibleField(pageState.onAir, page)) return 'transparent';
  const state = findContentState(report, now);
  // With no overlay to confirm that all is well, the dock only claims a preview.
  return !overlayOpen && (state === 'onAir' || state === 'empty') ? 'preview' : state;
}

function findAirState(facts: Facts, report: Report | null, overlayOpen: boolean | null): AirState {
  const { pageState, reports, barrier } = facts;
  const { loaded, loadFailure, saveFailure, settings, onAir } = pageState;
  if (settings.hideSubtitles && !onAir.hideSubtitles) return saveFailure ? 'hideFailed' : 'hiding';
  if (barrier) return barrier;
  if (loadFailure) return 'offline';
  if (!loaded || !report) return 'loading';
  if (onAir.hideSubtitles) return reports.some(({ hidden }) => !hidden) ? 'hiding' : 'hidden';
  if (saveFailure) return 'unsaved';
  if (onAir.show.captions === 'only') return findCaptionsOnlyState(facts, report);
  return findPictureState(facts, report, overlayOpen);
}

/** The best report of the page's own overlays; failing that, of a variant in the page's language. */
function chooseReport({ reports, pageState }: Facts): Report | undefined {
  const sorted = sortBestFirst(reports);
  const { currentLang } = pageState.onAir;
  return (
    sorted.find(({ variant }) => !variant) ??
    sorted.find(({ variant }) => (variant?.lang ?? currentLang) === currentLang)
  );
}

export function assessAir(facts: Facts): Air {
  const { ownReport, hearsAll, now, captions = null } = facts;
  const overlayReport = chooseReport(facts);
  const report = overlayReport ?? ownReport;
  const overlayOpen = overlayReport !== undefined || (hearsAll ? false : null);
  const changedAt = report?.changedAt ?? null;
  return {
    state: findAirState(facts, report, overlayOpen),
    report,
    overlayOpen,
    captions,
    isInStep: Math.abs((report?.backlog ?? 0) - (ownReport?.backlog ?? 0)) <= IN_STEP_S,
    ageMs: changedAt === null ? null : Math.max(0, now - changedAt),
  };
}
