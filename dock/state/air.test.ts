import { expect, test } from 'vitest';
import { parseSettings } from '../../shared/settings/parse';
import { assessAir } from './air';
import { markOffScene } from './use-reports';

const files = (...states) => states.map((state) => ({ lang: 'en', label: 'a.txt', state }));
const REPORT = {
  page: 2,
  hidden: false,
  offScene: false,
  content: 'text',
  changedAt: 0,
  reads: files('found', 'missing'),
};

function stateOf({ stored = {}, wanted = stored, reports = [{}], now = 1000, isIdle, ...pageState }) {
  const [onAir, settings] = [stored, wanted].map((each) => parseSettings(each).settings);
  return assessAir({
    page: 2,
    pageState: { loaded: true, loadFailure: null, saveFailure: null, onAir, settings, ...pageState },
    reports: markOffScene(
      reports?.map((report) => ({ ...REPORT, ...report })) ?? [],
      isIdle ? [{ page: 2, isInProgramme: false }] : [],
    ),
    hearsAll: reports !== null,
    ownReport: REPORT,
    now,
  }).state;
}

const HIDDEN = { hideSubtitles: true };

test.each([
  ['onAir', {}],
  ['onAir', { reports: [{ variant: { look: 'Salle' } }], isIdle: true }],
  ['noOverlay', { reports: [{ variant: { lang: 'es' } }] }],
  ['empty', { reports: [{ variant: { look: 'Salle' } }, { content: 'nothing' }] }],
  ['hiding', { stored: HIDDEN, reports: [{ hidden: true }, { variant: { lang: 'es' } }] }],
  ['onAir', { reports: [{ offScene: true }, {}] }],
  ['onAir', { reports: [{ reads: files('found', 'refused') }] }],
  ['preview', { reports: null }],
  ['noOverlay', { reports: [] }],
  ['offScene', { reports: [{ offScene: true }] }],
  ['offScene', { isIdle: true }],
  ['transparent', { stored: { opacity: 0 } }],
  ['unreadable', { reports: [{ reads: files('unreachable', 'found') }] }],
  ['noFile', { reports: [{ reads: files('missing', 'missing') }] }],
  ['stale', { now: 60_000 }],
  ['empty', { reports: [{ content: 'nothing' }] }],
  ['message', { reports: [{ content: 'message', reads: files('missing') }] }],
  ['offline', { loadFailure: 'panne' }],
  ['unsaved', { saveFailure: {} }],
  ['hidden', { stored: HIDDEN, wanted: {}, reports: [{ hidden: true }], saveFailure: {} }],
  ['hiding', { wanted: HIDDEN }],
  ['hideFailed', { wanted: HIDDEN, loadFailure: 'panne', saveFailure: {} }],
  ['hiding', { stored: HIDDEN, reports: [{ hidden: true }, {}] }],
  ['hidden', { stored: HIDDEN, reports: [{ hidden: true }] }],
  ['hidden', { reports: [{ hidden: true }] }],
])('%s: %j', (state, facts) => {
  expect(stateOf(facts)).toBe(state);
});

test.each([
  [true, undefined, 1],
  [false, 12, undefined],
])(
  'in step is %s where the overlay’s pace is %s s behind, and the dock’s %s s',
  (isInStep, backlog, ownBacklog) => {
    const { settings } = parseSettings({});
    const pageState = { loaded: true, onAir: settings, settings };
    const [report, ownReport] = [backlog, ownBacklog].map((each) => ({ ...REPORT, backlog: each }));
    expect(assessAir({ page: 2, pageState, reports: [report], ownReport, now: 0 })).toMatchObject({
      isInStep,
    });
  },
);
