// What the overlays report, and all else that a dock or a script cannot find out by itself.
import * as v from 'valibot';
import { parseJson, sameJson } from '../../shared/base/json';
import { createValue, type Observable, observe, type Stop, stopAll } from '../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import { changedAtOf } from '../../shared/lines/text';
import type { StatusMessage } from '../../shared/link/push/protocol';
import {
  acrossClocks,
  type CaptionState,
  hasContent,
  type Report,
  reportSchema,
} from '../../shared/link/reports/report';
import type { Aired, Settings } from '../../shared/settings/schema';
import type { Script } from '../../shared/settings/script';
import { createCorrector } from '../../shared/show/glossary/glossary';
import { columnsOf, cueLines, cuesIn } from '../../shared/show/script/cues';
import { countPassed, MOVES, momentOf } from '../../shared/show/script/moves';
import { airedAt, isPlaying } from '../../shared/show/script/play';
import { EVERY_NETWORK, networkAddresses } from '../base/addresses';
import type { Obs } from '../obs/obs';
import type { Audience } from '../outputs/audience';
import type { CaptionUrls } from '../outputs/caption-url/urls';
import type { Config } from '../storage/config';
import type { Data } from '../storage/data';
import type { Fonts } from '../storage/fonts';
import type { TextFolder } from '../texts/folder';

/** Fifty overlays report at the same word. */
const GATHER_MS = 30;
/** The network's addresses send no event, and readers come by the thousand: they are looked at on a beat. */
const BEAT_MS = 2000;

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

/** Nothing for a page that has no script. */
function scriptStatus(settings: Settings, script: Script | null) {
  if (!script) return {};
  const { show } = settings;
  const moment = momentOf(show, script, Date.now());
  const aired = show.cue && airedAt(show.cue, script, Date.now());
  const state = isPlaying(aired) ? 'playing' : aired?.shown.length ? 'cue' : 'blank';
  const next = MOVES.to(countPassed(moment) + 1)(moment);
  const corrector = createCorrector(show);
  function readWords(cue: Aired | undefined): string {
    const [column = 0] = columnsOf(cue?.languages ?? [], [settings.currentLang]);
    const rows = (cue ? cuesIn(cue, column) : []).flatMap((each) => cueLines(each, corrector));
    return rows.map(({ text }) => text).join('\n');
  }
  return {
    cue: countPassed(moment),
    cues: script.cues.length,
    script: show.cue ? state : 'live',
    cueText: readWords(aired),
    nextCueText: readWords(next),
  };
}

export function createStatus(parts: StatusParts) {
  const { data, texts, obs, config, fonts, audience, audiencePort, captions, addresses } = parts;
  const { states: urlStates } = parts.captionUrls;
  const reports = new Map<unknown, Report>();
  const audienceState = createValue<StatusMessage['audience']>(undefined, (set) => {
    function look() {
      const port = audiencePort.port.get();
      const ownAddresses = port === null ? undefined : networkAddresses(EVERY_NETWORK, port);
      const next = { addresses: addresses(), ownAddresses, readers: audience.readers() };
      if (!sameJson(next, audienceState.get())) set(next);
    }
    const beat = setInterval(look, BEAT_MS);
    const stop = observe(audiencePort.port, look);
    return () => {
      clearInterval(beat);
      stop();
    };
  });
  let gathering = false;

  function touch() {
    if (gathering) return;
    gathering = true;
    setTimeout(() => {
      gathering = false;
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
    const stops = [...watched, ...Object.values(urlStates)].map((each) => each.subscribe(touch));
    return () => stopAll(stops);
  });

  function ofPage(page: PageId) {
    const { hideSubtitles, currentLang, show } = data.onAir(page);
    const own = [...reports.values()].filter((report) => report.page === page);
    const text = texts.textOf(page, currentLang);
    const changedAt = Math.max(
      text ? changedAtOf(text) : Number.NEGATIVE_INFINITY,
      ...own.flatMap(({ variant, changedAt }) => (variant?.lang ? [] : (changedAt ?? []))),
    );
    return {
      hideSubtitles,
      currentLang,
      raised: show.raised === true,
      message: show.message ?? '',
      ...scriptStatus(data.onAir(page), data.scripts[page].get()),
      overlays: own.length,
      onAir: own.some(
        (report) =>
          (report.variant || show.captions !== 'only') &&
          !report.hidden &&
          !report.offScene &&
          hasContent(report),
      ),
      idleSeconds: Number.isFinite(changedAt)
        ? Math.max(0, Math.floor((performance.now() - changedAt) / 1000))
        : null,
    };
  }

  return {
    changes,

    /** Anything that is no report is ignored. */
    receive(overlay: unknown, message: string) {
      const result = v.safeParse(reportSchema, parseJson(message));
      if (!result.success) return;
      reports.set(overlay, acrossClocks(result.output));
      touch();
    },

    forget(overlay: unknown) {
      if (reports.delete(overlay)) touch();
    },

    forDocks(): StatusMessage {
      const all = [...reports.values()];
      const broken = config.problem.get();
      const configNotice = `Le serveur ignore config.js : ${broken}. Comparez-le à config.example.js, puis relancez le serveur.`;
      return {
        type: 'status',
        overlays: [...new Set(all.map(({ page }) => page))],
        reports: all.map(acrossClocks),
        notices: [...data.notices.get(), ...(broken ? [configNotice] : [])],
        folder: texts.path,
        languages: texts.languages.get(),
        fonts: fonts.names.get(),
        obs: obs.state.get(),
        captions: captions.get(),
        captionUrls: { 1: urlStates[1].get(), 2: urlStates[2].get() },
        audience: audienceState.get(),
      };
    },

    forScripts: () => ({ pages: Object.fromEntries(PAGE_IDS.map((page) => [page, ofPage(page)])) }),
  };
}
