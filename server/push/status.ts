// What the overlays report, and all else that a dock or a script cannot find out by itself.
import * as v from 'valibot';
import { parseJson, sameJson } from '../../shared/base/json';
import { createValue, type Observable, observe, type Stop, stopAll } from '../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import { findLocalChangeTime, type Text } from '../../shared/lines/text';
import type { StatusMessage } from '../../shared/link/push/protocol';
import {
  type CaptionState,
  hasContent,
  type Report,
  reportSchema,
  swapTimeAndAge,
} from '../../shared/link/reports/report';
import type { CueOnAir, Settings } from '../../shared/settings/schema';
import type { Script } from '../../shared/settings/script';
import { createCorrector } from '../../shared/show/glossary/glossary';
import { findPageColumns, listColumnCues, listCueLines } from '../../shared/show/script/cues';
import { countPassedCues, createMoveContext, MOVES } from '../../shared/show/script/moves';
import { findAiredCue, isPlaying } from '../../shared/show/script/play';
import { EVERY_NETWORK, listNetworkAddresses } from '../base/addresses';
import type { Obs } from '../obs/obs';
import type { Audience } from '../outputs/audience';
import type { CaptionUrls } from '../outputs/caption-url/urls';
import type { Config } from '../storage/config';
import type { Data } from '../storage/data';
import type { Fonts } from '../storage/fonts';
import type { TextFolder } from '../texts/folder';

/** Changes within this time make one message, since fifty overlays may report at the same word. */
const GATHER_MS = 30;
/** The network's addresses send no event, and readers come by the thousand: both are checked this often. */
const AUDIENCE_CHECK_MS = 2000;

export type Status = ReturnType<typeof createStatus>;

export interface StatusParts {
  data: Data;
  texts: TextFolder;
  obs: Obs;
  config: Config;
  fonts: Fonts;
  audience: Audience;
  captions: Observable<CaptionState | undefined>;
  captionUrls: CaptionUrls;
  /** The audience's own port; `null` while that is closed. */
  audiencePort: { port: Observable<number | null> };
  /** Where other machines reach the main port. */
  addresses(): string[];
}

function describeCue(aired: CueOnAir | undefined) {
  if (isPlaying(aired)) return 'playing';
  return aired?.shown.length ? 'cue' : 'blank';
}

/** The fields of `GET /status` about a page's script. A page with no script has none. */
function describeScript(settings: Settings, script: Script | null) {
  if (!script) return {};
  const { show } = settings;
  const moment = createMoveContext(show, script, Date.now());
  const aired = show.cue && findAiredCue(show.cue, script, Date.now());
  const next = MOVES.to(countPassedCues(moment) + 1)(moment);
  const corrector = createCorrector(show);
  function readCueText(cue: CueOnAir | undefined): string {
    const [column = 0] = findPageColumns(cue?.languages ?? [], [settings.currentLang]);
    const rows = (cue ? listColumnCues(cue, column) : []).flatMap((each) => listCueLines(each, corrector));
    return rows.map(({ text }) => text).join('\n');
  }
  return {
    cue: countPassedCues(moment),
    cues: script.cues.length,
    script: show.cue ? describeCue(aired) : 'live',
    cueText: readCueText(aired),
    nextCueText: readCueText(next),
  };
}

/** The addresses at which phones reach this server, and how many are connected. */
function followAudience({ audience, audiencePort, addresses }: StatusParts) {
  const state = createValue<StatusMessage['audience']>(undefined, (set) => {
    function update() {
      const port = audiencePort.port.get();
      const ownAddresses = port === null ? undefined : listNetworkAddresses(EVERY_NETWORK, port);
      const next = { addresses: addresses(), ownAddresses, readers: audience.countReaders() };
      if (!sameJson(next, state.get())) set(next);
    }
    const timer = setInterval(update, AUDIENCE_CHECK_MS);
    const stop = observe(audiencePort.port, update);
    return () => {
      clearInterval(timer);
      stop();
    };
  });
  return state;
}

function isOnAir(report: Report, { show }: Settings): boolean {
  const isCaptionsOnly = show.captions === 'only' && !report.variant;
  return !isCaptionsOnly && !report.hidden && !report.offScene && hasContent(report);
}

/** How long a page's text has stood still, here and in the overlays that show its language; `null` if none knows. */
function measureIdleSeconds(text: Text | null | undefined, reports: Report[]): number | null {
  const reportedTimes = reports
    .filter(({ variant }) => !variant?.lang)
    .flatMap(({ changedAt }) => changedAt ?? []);
  const changedAt = Math.max(text ? findLocalChangeTime(text) : Number.NEGATIVE_INFINITY, ...reportedTimes);
  if (!Number.isFinite(changedAt)) return null;
  return Math.max(0, Math.floor((performance.now() - changedAt) / 1000));
}

export function createStatus(parts: StatusParts) {
  const { data, texts, obs, config, fonts, captions } = parts;
  const { states: urlStates } = parts.captionUrls;
  /** The last report of each overlay, by its socket. */
  const reports = new Map<unknown, Report>();
  const audienceState = followAudience(parts);
  let isGathering = false;

  function announceSoon() {
    if (isGathering) return;
    isGathering = true;
    setTimeout(() => {
      isGathering = false;
      changes.set({});
    }, GATHER_MS);
  }

  const changes = createValue({}, (): Stop => {
    const watched = [
      data.notices,
      texts.languages,
      config.problem,
      fonts.names,
      obs.state,
      captions,
      audienceState,
    ];
    const stops = [...watched, ...Object.values(urlStates)].map((each) => each.subscribe(announceSoon));
    return () => stopAll(stops);
  });

  function describePage(page: PageId) {
    const settings = data.onAir(page);
    const { hideSubtitles, currentLang, show } = settings;
    const pageReports = [...reports.values()].filter((report) => report.page === page);
    return {
      hideSubtitles,
      currentLang,
      raised: show.raised === true,
      message: show.message ?? '',
      ...describeScript(settings, data.scripts[page].get()),
      overlays: pageReports.length,
      onAir: pageReports.some((report) => isOnAir(report, settings)),
      idleSeconds: measureIdleSeconds(texts.findText(page, currentLang), pageReports),
    };
  }

  return {
    changes,

    /** Anything that is no report is ignored. */
    receive(overlay: unknown, message: string) {
      const result = v.safeParse(reportSchema, parseJson(message));
      if (!result.success) return;
      reports.set(overlay, swapTimeAndAge(result.output));
      announceSoon();
    },

    forget(overlay: unknown) {
      if (reports.delete(overlay)) announceSoon();
    },

    makeDockMessage(): StatusMessage {
      const all = [...reports.values()];
      const configProblem = config.problem.get();
      const configNotice = `Le serveur ignore config.js : ${configProblem}. Comparez-le à config.example.js, puis relancez le serveur.`;
      return {
        type: 'status',
        overlays: [...new Set(all.map(({ page }) => page))],
        reports: all.map(swapTimeAndAge),
        notices: [...data.notices.get(), ...(configProblem ? [configNotice] : [])],
        folder: texts.path,
        languages: texts.languages.get(),
        fonts: fonts.names.get(),
        obs: obs.state.get(),
        captions: captions.get(),
        captionUrls: { 1: urlStates[1].get(), 2: urlStates[2].get() },
        audience: audienceState.get(),
      };
    },

    /** The answer to `GET /status`. */
    describePages: () => ({ pages: Object.fromEntries(PAGE_IDS.map((page) => [page, describePage(page)])) }),
  };
}
