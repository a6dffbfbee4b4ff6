// The whole way from two files to a picture, on a fake clock: the real reader, followers, tracker and
// show, with only the files, the network and the browser's storage imitated.
import { expect, vi } from 'vitest';
import { findNewRemoval, withEdit } from '../../dock/live/lines/items';
import { createLineList } from '../../dock/live/lines/list';
import { removeTranslations } from '../../dock/live/lines/translations';
import { createSessionClock } from '../../server/record/files/clocks';
import { FORMATS } from '../../server/record/files/formats';
import { correctBatches, writeSubtitles } from '../../server/record/files/write';
import { makeEditEntry, makeSaidEntries } from '../../server/record/said/entries';
import { readSaid } from '../../server/record/said/lines';
import { placeMissedClear } from '../../server/texts/clears';
import { createValue, memoize, observe } from '../../shared/base/observable';
import { toSaidPart } from '../../shared/lines/line';
import { START } from '../../shared/lines/text';
import { getTrackerEnd } from '../../shared/lines/tracker';
import { fromTextMessage, toTextMessage } from '../../shared/link/push/protocol';
import { followAiredRecord } from '../../shared/outputs/aired/follow';
import { listAudienceLines } from '../../shared/outputs/audience/lines';
import { parseSettings } from '../../shared/settings/parse';
import { applyPatch } from '../../shared/settings/patch';
import { createCorrector } from '../../shared/show/glossary/glossary';
import { createPicture } from '../../shared/show/picture/picture';
import { createClear, withAnchors, withAwaitedTranslations } from '../../shared/show/take-back/make-clear';
import { createEditPlacer, listEditsTo } from '../../shared/show/take-back/place-edits';
import { createFeed } from '../../shared/sources/feed';
import { followText } from '../../shared/sources/follow';
import { createRest } from '../../shared/sources/rest';
import { readFreshText } from '../../shared/sources/source';
import { createExcerptParser, toExcerpt } from '../../shared/text/files/read';
import { createEmptyReading } from '../../shared/text/files/reading';
import { emptyStorage, freshBrowser, wait } from './fake-browser.js';

export { onFakeClock, wait } from './fake-browser.js';

/** `settleMs` is how long a change may take to reach the screen. */
export const FAKE_SETUPS = {
  disk: { pace: 80, latency: { current: 2, history: 5 }, cheapReads: true, settingsMs: 1, settleMs: 600 },
  website: { pace: 1000, latency: { current: 20, history: 60 }, settingsMs: 3000, settleMs: 1600 },
  server: {
    pace: 250,
    latency: { current: 1, history: 1 },
    cheapReads: true,
    settingsMs: 0,
    settleMs: 600,
    pushed: true,
  },
};

const LANGUAGES = ['en', 'fr'];
const asJson = (value) => JSON.parse(JSON.stringify(value));

/** A screen on which every character is 1 wide. */
export const rulerOf = ({ width = 42, rows = 2, centred = true } = {}) => ({
  width,
  rows,
  centred,
  measure: (texts) => texts.map(({ length }) => length),
});

/**
 * A file holds text, `null` if it is missing, or a state as `{ state }`. `found` has the `settings` and
 * the `files` that were there before anything started.
 */
export function startShow(setup, { select, ruler = rulerOf(), found = {} } = {}) {
  freshBrowser();
  const files = Object.fromEntries(
    LANGUAGES.map((lang) => [lang, { current: null, history: null, ...found.files?.[lang] }]),
  );
  const reads = { current: 0, history: 0 };
  const latency = { ...setup.latency };
  const frames = [];
  let stored = found.settings ?? {};
  const settings = createValue(parseSettings(stored).settings);
  const rulers = createValue([ruler, ruler]);
  const rest = setup.cheapReads && !setup.pushed ? createRest() : undefined;

  function follow(lang, options) {
    function access(kind) {
      const parse = createExcerptParser();
      return {
        pace: () => (kind === 'history' && setup.historyPace) || setup.pace,
        confirmMissingWithin: setup.cheapReads && !setup.pushed ? 200 : undefined,
        async read() {
          reads[kind]++;
          const content = files[lang][kind];
          await new Promise((resolve) => setTimeout(resolve, latency[kind]));
          return typeof content === 'string'
            ? parse(toExcerpt(Buffer.from(content)))
            : createEmptyReading(content?.state ?? 'missing');
        },
      };
    }
    const cheapReads = setup.cheapReads === true;
    return followText({
      files: { current: access('current'), history: access('history') },
      cheapReads,
      rest,
      ...options,
    });
  }

  function startTracker(lang) {
    const entries = [];
    const text = createValue(null);
    let session;
    const context = () => ({
      trackerName: lang,
      time: follower.memory().tracker.time,
      calendarOffset: 0,
      session,
    });
    const follower = follow(lang, {
      onStep: ({ said }) => entries.push(...makeSaidEntries(said, context())),
      publish(next) {
        const clear = text.get() ? text.get().clear : missedClear(next);
        text.set({ ...next, clear, served: { recorded: true } });
      },
    });
    function missedClear(first) {
      const { cleared } = settings.get().show;
      return cleared && { id: cleared.id, ...placeMissedClear(cleared, first, [lang], START) };
    }
    const placeEdits = createEditPlacer();
    let placed = [];
    function noteEdits() {
      if (!text.get()) return;
      const before = placed;
      const edits = listEditsTo(settings.get().show.edits, (each) => each === lang);
      placed = placeEdits(edits, text.get(), () => [
        [...follower.memory().tracker.gone, ...text.get().lines],
      ]);
      entries.push(
        ...placed.filter((edit) => !before.includes(edit)).map((edit) => makeEditEntry(lang, edit)),
      );
    }
    for (const each of [text, settings]) each.subscribe(noteEdits);
    const drafts = () =>
      makeSaidEntries(
        text
          .get()
          .lines.filter(({ open }) => open)
          .map(toSaidPart),
        context(),
      );
    function startSession() {
      session = getTrackerEnd(follower.memory().tracker);
      entries.length = 0;
      follower.endDrafts(session.place);
    }
    return { text, follower, startSession, entries: () => [...entries, ...drafts()] };
  }
  const server = setup.pushed && Object.fromEntries(LANGUAGES.map((lang) => [lang, startTracker(lang)]));

  function pushed(lang, publish) {
    let [sent, received] = [];
    const send = (text) => {
      received = fromTextMessage(asJson(toTextMessage(text, sent)), received);
      sent = text;
      publish(received);
    };
    return {
      refresh: async () => {},
      stop: observe(server[lang].text, (text) => text && queueMicrotask(() => send(text))),
    };
  }

  const newSource = (page) => {
    const feed = memoize((lang) =>
      createFeed(page, lang, (publish, memory) =>
        server ? pushed(lang, publish) : follow(lang, { memory, publish }),
      ),
    );
    return { feed: (_page, lang) => feed(lang) };
  };
  // The dock is in another browser, so it keeps its memory apart.
  const dock = newSource(2);
  let close = () => {};

  function open() {
    const picture = createPicture(settings, newSource(1), 1, { firstLoad: true, select, rulers });
    close = observe(picture, (shown) => {
      const lines = shown?.blocks.flatMap((block) => block.lines) ?? [];
      frames.push({
        ms: performance.now(),
        ids: lines.map(({ id }) => id),
        lines: lines.map(({ text }) => text),
        rows: lines.flatMap(({ rows = [] }) => rows.map((row) => ({ ...row, text: row.text.trim() }))),
        backlog: shown?.blocks[0].backlog,
      });
    });
  }

  async function store(patch) {
    stored = asJson(applyPatch(stored, patch));
    await wait(setup.settingsMs);
    settings.set(parseSettings(stored).settings);
  }

  async function until(promise) {
    let done = false;
    const result = promise.finally(() => {
      done = true;
    });
    while (!done) await wait(1);
    return result;
  }

  const show = {
    setup,
    files,
    frames,
    rulers,
    reads,
    latency,
    wait,
    store,
    open,
    /** For another output: the settings, and a source of its own. */
    settings,
    newSource,
    /** A phone that keeps the aired record by itself, as from a website. */
    openPhone(lang = 'en', followed = settings) {
      const record = followAiredRecord({ settings: followed, source: newSource(1), page: 1, lang });
      const lines = () => listAudienceLines(record.get(), lang);
      const texts = () => lines().map(({ text }) => text);
      const seen = new Set();
      record.subscribe(() => seen.add(texts().join('|')));
      return { record, lines, texts, seen: () => [...seen].join('\n') };
    },
    screen: () => frames.at(-1)?.lines ?? [],

    write(kind, content, lang = 'en') {
      files[lang][kind] = content;
      if (server) server[lang].follower.poke(kind);
    },
    read: (kind) => files.en[kind],
    append: (content, lang = 'en') => show.write('history', (files[lang].history ?? '') + content, lang),

    /** Presses « Effacer ». Resolves to what sends it on its way. */
    async press() {
      if (server) {
        await until(Promise.all(LANGUAGES.map((lang) => server[lang].follower.refresh())));
        const cleared = withAwaitedTranslations(
          createClear(),
          LANGUAGES.map((lang) => ({ lang, text: server[lang].text.get() })),
        );
        for (const { text, follower } of Object.values(server))
          text.set({ ...text.get(), clear: { id: cleared.id, ...getTrackerEnd(follower.memory().tracker) } });
        return cleared;
      }
      const read = async (lang) => ({
        lang,
        source: dock.feed(2, lang).source,
        text: await readFreshText(dock.feed(2, lang)),
      });
      return withAnchors(createClear(), await until(Promise.all(LANGUAGES.map(read))));
    },
    clear: async () => store({ show: { cleared: await show.press() } }),

    /** Presses « Nouvelle séance ». */
    async newSession() {
      const cleared = { ...(await show.press()), endsDrafts: true };
      for (const each of Object.values(server || {})) each.startSession();
      await store({ show: { cleared } });
    },

    /** Opens the dock's list of lines. */
    openDesk() {
      const mirror = createPicture(settings, dock, 2, { firstLoad: true });
      const list = createLineList(mirror.languages);
      for (const each of [mirror, list]) each.subscribe(() => {});
      const read = () => parseSettings(stored).settings;
      function save(edits) {
        stored = applyPatch(stored, asJson({ show: { edits } }));
        const sent = read();
        setTimeout(() => settings.set(sent), setup.settingsMs);
      }
      return {
        items: list.get,
        /** Removes (`''`), retypes or puts back (`null`) an item, or the last one that holds these words. It takes `settingsMs`. */
        edit(target, text) {
          const item = target.name ? target : list.get().findLast((each) => each.text.includes(target));
          const { progress } = mirror.languages.get().find(({ lang }) => item.offList || lang === item.lang);
          const before = read().show.edits ?? [];
          const after = withEdit(before, item, text, progress);
          save(after);
          const removal = findNewRemoval(before, after);
          const source = { feed: (_page, lang) => dock.feed(2, LANGUAGES.includes(lang) ? lang : item.lang) };
          if (removal) removeTranslations(item, removal, { source, page: 2, settings: read, save });
        },
        bytes: () => JSON.stringify(stored.show.edits).length,
      };
    },

    async reload({ forget = false, during } = {}) {
      close();
      await wait(50);
      during?.();
      await wait(50);
      if (forget) vi.stubGlobal('localStorage', emptyStorage());
      open();
    },

    async shows(lines, patienceMs = 15_000) {
      for (let ms = 0; ms < patienceMs && show.screen().join('|') !== lines.join('|'); ms += 20)
        await wait(20);
      expect(show.screen()).toEqual(lines);
    },

    /** From now on, notes every state of the screen. */
    async record() {
      const start = frames.length - 1;
      const all = () => frames.slice(start).map(({ lines }) => lines.join('|'));
      return async () => all().filter((state, index, states) => state !== states[index - 1]);
    },

    /** Only the server makes one. */
    transcript:
      server &&
      (async () => {
        let text = '';
        const corrector = createCorrector(settings.get().show);
        const lines = correctBatches(readSaid([server.en.entries()]), corrector);
        const parts = writeSubtitles(lines, createSessionClock(null), FORMATS.get('txt'));
        await until(
          (async () => {
            for await (const part of parts) text += part;
          })(),
        );
        return text.split('\n').slice(0, -1);
      }),
  };
  return show;
}

/** An open show with these `extras`. With `history`, its writer has already made `Hello.` final. */
export async function startPaced(extras, { setup = FAKE_SETUPS.server, ruler, history } = {}) {
  const show = startShow(setup, { ruler });
  await show.store({ extras });
  show.open();
  await wait(1000);
  if (history) {
    show.append('Hello.\n');
    await wait(3000);
  }
  const rowsOf = ({ rows, lines }) => (extras.pace ? rows.map(({ text }) => text) : lines);
  const has = (text) => (frame) => rowsOf(frame).includes(text);
  return {
    ...show,
    /** Each state of the screen, as its rows. */
    states: () =>
      show.frames.map(rowsOf).filter((rows, at, all) => at === 0 || `${rows}` !== `${all[at - 1]}`),
    cameAt: (text) => show.frames.find(has(text))?.ms,
    leftAt: (text) => show.frames[show.frames.findLastIndex(has(text)) + 1]?.ms,
    /** Every row that has been shown, as it last was. */
    rowsRead: () => [
      ...new Map(show.frames.flatMap(({ rows }) => rows.map((row) => [row.number, row.text]))).values(),
    ],
  };
}
