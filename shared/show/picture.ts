import { sameJson } from '../json';
import type { Line } from '../lines/line';
import { createValue, type Observable, observe } from '../observable';
import type { PageId } from '../pages';
import type { Settings } from '../settings/schema';
import type { TextSource } from '../sources/source';
import { shownLanguages } from './clear';
import { type Corrector, createCorrector } from './glossary';
import { createLanguageTrack, type LanguageTrack, type Passage } from './language-track';

/** The longest delay that `setTimeout` can hold. */
const MAX_TIMER_MS = 2 ** 31 - 1;
/** A phrase of the glossary may start a few lines above the screen. */
const CONTEXT_LINES = 4;

/** A line on air. It keeps its id for as long as it is the same line. */
export interface ShownLine {
  id: string;
  text: string;
}

export interface Block {
  lang: string;
  lines: ShownLine[];
}

/** What is on air. */
export interface Picture {
  settings: Settings;
  /** The live text, one block per language. */
  blocks: Block[];
  /** The operator's lines, shown instead of the live text if there are any. */
  message: ShownLine[];
}

/** The last stage of one language: which of its lines show, and as what. */
export type Selection = (passage: Passage, corrector: Corrector, settings: Settings) => ShownLine[];

export const asShown = (texts: string[], kind: string): ShownLine[] =>
  texts.map((text, index) => ({ id: `${kind}:${index}`, text }));

/** The last `count` lines that the glossary leaves something of. */
export function lastCorrected(
  { lines, before }: Pick<Passage, 'lines' | 'before'>,
  count: number,
  corrector: Corrector,
): Line[] {
  for (let taken = count + CONTEXT_LINES; ; taken *= 4) {
    const last = lines.slice(-taken);
    const texts = corrector.correct(
      last.map(({ text }) => text),
      taken < lines.length ? '' : before,
    );
    const kept = last
      .map((line, index) => ({ ...line, text: texts[index] ?? '' }))
      .filter(({ text }) => text);
    if (kept.length > count || taken >= lines.length) return kept.slice(-count);
  }
}

const lastLines =
  (): Selection =>
  (passage, corrector, { lineClamp }) =>
    lastCorrected(passage, lineClamp, corrector).map(({ id, text }) => ({ id: String(id), text }));

interface Options {
  /** Whether the page has just been loaded, as against given another source. */
  firstLoad?: boolean;
  select?(lang: string): Selection;
}

/** Joins settings and text into a picture. It only changes when what it shows does. */
export function createPicture(
  settingsValue: Observable<Settings | null>,
  source: TextSource,
  page: PageId,
  { firstLoad = false, select = lastLines }: Options = {},
): Observable<Picture | null> {
  const picture = createValue<Picture | null>(null, () => {
    let tracks: { lang: string; track: LanguageTrack; selection: Selection }[] = [];
    let rules: { lists: unknown; corrector: Corrector } | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;

    /** An OBS source is the same in every language: it makes one block, which a switch leaves alone. */
    function follow(languages: string[]) {
      const feeds = languages.map((lang) => source.feed(page, lang));
      const before = tracks;
      tracks = languages.flatMap((lang, index) => {
        const feed = source.feed(page, lang);
        if (feeds.indexOf(feed) < index) return [];
        const formerSilence = () => source.formerSilence(page, lang);
        const kept = before.find(({ track }) => track.feed === feed);
        const track =
          kept?.track ??
          createLanguageTrack({
            feed,
            lang,
            firstLoad: firstLoad && before.length === 0,
            formerSilence,
            onChange: update,
          });
        return { lang, track, selection: kept?.lang === lang ? kept.selection : select(lang) };
      });
      for (const { track } of before) if (!feeds.includes(track.feed)) track.stop();
    }

    function update() {
      const settings = settingsValue.get();
      if (!settings || !rules || tracks.length === 0) return;
      const { corrector } = rules;
      let stableForMs = Number.POSITIVE_INFINITY;
      const blocks = tracks.map(({ lang, track, selection }) => {
        const passage = track.passage(settings, corrector);
        stableForMs = Math.min(stableForMs, passage.stableForMs);
        const lines = selection(passage, corrector, settings);
        return { lang, lines: lines.map(({ id, text }) => ({ id: `${track.feed.source}:${id}`, text })) };
      });
      clearTimeout(timer);
      if (stableForMs < MAX_TIMER_MS) timer = setTimeout(update, Math.max(1, Math.ceil(stableForMs)));

      const before = picture.get();
      if (before?.settings === settings && sameJson(before.blocks, blocks)) return;
      const message = (settings.show.message ?? '').split(/\r\n?|\n/).map((line) => line.trim());
      picture.set({ settings, blocks, message: asShown(message.filter(Boolean), 'message') });
    }

    const stop = observe(settingsValue, (settings) => {
      if (!settings) return;
      const lists = [settings.show.glossary, settings.show.masked];
      if (!rules || !sameJson(rules.lists, lists))
        rules = { lists, corrector: createCorrector(settings.show) };
      follow(shownLanguages(settings));
      update();
    });
    return () => {
      stop();
      follow([]);
      clearTimeout(timer);
    };
  });
  return picture;
}
