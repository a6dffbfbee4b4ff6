// A page's settings over a store that fails on demand, on a fake clock.
import { beforeEach, expect, test } from 'vitest';
import { Refusal } from '../../shared/base/failure';
import { createValue } from '../../shared/base/observable';
import { collectErrors, onFakeClock, wait } from '../../tests/support/fake-browser.js';
import { createPageSettings } from './page-settings';
import { createHistory } from './undo';

const entry = (from) => ({ from, to: from.toUpperCase() });

onFakeClock();
beforeEach(() => void collectErrors());

/** `api.check` may refuse a post. Each call of `open` is another dock, which only learns by reading. */
function startApi(settings = { color: 'red' }) {
  const api = { settings, posts: [], check() {}, read() {}, latencyMs: 0 };
  const pause = () => new Promise((resolve) => setTimeout(resolve, api.latencyMs));
  api.open = () => {
    const seen = createValue({ settings: api.settings, failure: null });
    const store = {
      lagMs: 6000,
      settings: () => seen,
      async refresh() {
        await api.read();
        const { settings } = api;
        await pause();
        seen.set({ settings, failure: null });
      },
      async save(_page, posted) {
        api.posts.push(posted);
        await pause();
        await api.check(posted);
        api.settings = JSON.parse(JSON.stringify(posted));
        seen.set({ settings: api.settings, failure: null });
      },
    };
    const history = createHistory();
    const pageSettings = createPageSettings(store, 1, createValue('en'), history);
    pageSettings.state.subscribe(() => {});
    const show = () => pageSettings.state.get().settings.show;
    const add = (from) =>
      pageSettings.edit({ show: { glossary: [...(show().glossary ?? []), entry(from)] } });
    const get = () => ({ ...pageSettings.state.get(), undoLabel: history.next.get()?.label ?? null });
    const undo = async () => (await history.undo())?.label ?? null;
    return { ...pageSettings, pointer: history.notePointer, poll: store.refresh, get, add, undo };
  };
  return api;
}

const refusing = (status, test) => (posted) => {
  if (test(posted)) throw status ? new Refusal(status, 'refusé') : new Error('panne');
};

test('an edit is only on air once it is stored', async () => {
  const api = startApi();
  const dock = api.open();
  api.check = refusing(0, () => true);
  const outcome = dock.edit({ hideSubtitles: true });
  await wait(10);
  expect(await outcome).toBe('waiting');
  expect(dock.get()).toMatchObject({
    settings: { hideSubtitles: true },
    onAir: { hideSubtitles: false },
    saveFailure: { cause: 'panne' },
  });
  api.check = () => {};
  await wait(2100);
  expect(dock.get()).toMatchObject({ onAir: { hideSubtitles: true }, saveFailure: null, unsaved: false });
});

test('of several edits, the one that is refused for its content is taken back, and named', async () => {
  const api = startApi();
  const dock = api.open();
  api.check = refusing(413, ({ show }) => show?.glossary);
  const outcomes = Promise.all([dock.edit({ bold: true }), dock.add('zut'), dock.edit({ italic: true })]);
  await wait(100);
  expect(await outcomes).toEqual(['saved', 'refused', 'saved']);
  expect(api.settings).toMatchObject({ bold: true, italic: true });
  expect(dock.get().settings.show).toEqual({});
  expect(dock.get().refusal.text).toMatch(/refusée et annulée.*zut.*refusé/);
  void dock.undo();
  expect(dock.get().undoLabel).toBe('gras');
});

test('an edit that keeps failing holds up neither a hide nor a message', async () => {
  const api = startApi();
  const dock = api.open();
  api.check = refusing(500, ({ bold }) => bold);
  void dock.edit({ bold: true });
  await wait(100);
  void dock.edit({ show: { message: 'Pause' } });
  void dock.edit({ hideSubtitles: true });
  await wait(100);
  expect(api.settings).toMatchObject({ bold: false, hideSubtitles: true, show: { message: 'Pause' } });
  api.check = () => {};
  await wait(2100);
  expect(api.settings).toMatchObject({ bold: true, hideSubtitles: true });
});

test.each([
  ['fails', () => Promise.reject(new Error('panne'))],
  ['hangs', () => new Promise(() => {})],
])('a hide is posted when the read before it %s, and an edit is not', async (_, read) => {
  const api = startApi();
  const dock = api.open();
  api.read = read;
  void dock.edit({ bold: true });
  await wait(500);
  void dock.edit({ hideSubtitles: true });
  await wait(1100);
  expect(api.posts[0]).toMatchObject({ color: 'red', bold: false, hideSubtitles: true });
});

test('a hide passes a post that hangs, and stays if that post is stored later', async () => {
  const api = startApi();
  const dock = api.open();
  api.check = () => api.posts.length === 1 && new Promise((resolve) => setTimeout(resolve, 7000));
  void dock.edit({ bold: true });
  await wait(100);
  void dock.edit({ hideSubtitles: true });
  await wait(2100);
  expect(api.settings).toMatchObject({ bold: false, hideSubtitles: true });
  await wait(10_000);
  expect(api.settings).toMatchObject({ bold: true, hideSubtitles: true });
});

test('a preset that waits to be saved does not undo a later hide', async () => {
  const api = startApi();
  const dock = api.open();
  api.check = refusing(0, () => true);
  void dock.edit({ bold: true, hideSubtitles: false });
  void dock.edit({ hideSubtitles: true });
  await wait(100);
  api.check = () => {};
  await wait(2100);
  expect(api.settings).toMatchObject({ bold: true, hideSubtitles: true });
});

test('undoing a load restores the visibility, unless the operator has set it since', async () => {
  const dock = startApi({ hideSubtitles: true }).open();
  void dock.edit({ bold: true, hideSubtitles: false });
  void dock.undo();
  expect(dock.get().settings).toMatchObject({ bold: false, hideSubtitles: true });
  void dock.edit({ hideSubtitles: false });
  void dock.edit({ bold: true, hideSubtitles: true });
  void dock.edit({ hideSubtitles: true });
  void dock.undo();
  expect(dock.get().settings).toMatchObject({ bold: false, hideSubtitles: true });
});

test('a hide from elsewhere outlasts a preset that was on its way, and the undoing of one', async () => {
  const api = startApi({ hideSubtitles: false });
  const dock = api.open();
  async function elsewhere(hideSubtitles) {
    api.settings = { ...api.settings, hideSubtitles };
    void dock.poll();
    await wait(500);
  }
  api.settings = { hideSubtitles: true };
  void dock.edit({ bold: true, hideSubtitles: false });
  await wait(500);
  expect(api.settings).toMatchObject({ bold: true, hideSubtitles: true });

  await elsewhere(false);
  void dock.edit({ italic: true, hideSubtitles: true });
  await wait(500);
  for (const hidden of [false, true]) await elsewhere(hidden);
  void dock.undo();
  await wait(500);
  expect(api.settings).toMatchObject({ italic: false, hideSubtitles: true });
});

test('adding to a list, and undoing that, leave what another dock has added', async () => {
  const api = startApi();
  const [a, b] = [api.open(), api.open()];
  for (const act of [() => a.add('un'), () => b.add('deux'), () => b.add('trois'), () => a.undo()]) {
    void act();
    await wait(100);
  }
  await wait(10_000);
  expect(api.settings.show.glossary).toEqual([entry('deux'), entry('trois')]);
});

test('two docks that read, then post, at the same moment both keep their entry', async () => {
  const api = startApi();
  api.latencyMs = 200;
  const [a, b] = [api.open(), api.open()];
  void a.add('un');
  void b.add('deux');
  await wait(500);
  expect(api.settings.show.glossary).toEqual([entry('deux')]);
  await wait(10_000);
  expect(api.settings.show.glossary).toEqual([entry('deux'), entry('un')]);
});

test('a drag during an outage is one step, and one post once it ends', async () => {
  const api = startApi();
  const dock = api.open();
  api.read = () => Promise.reject(new Error('panne'));
  for (let strokeWidth = 3; strokeWidth <= 9; strokeWidth++) {
    void dock.edit({ strokeWidth }, { control: 'strokeWidth' });
    await wait(20);
  }
  api.read = () => {};
  await wait(2100);
  expect(api.posts.map(({ strokeWidth }) => strokeWidth)).toEqual([9]);
  void dock.undo();
  expect(dock.get()).toMatchObject({ settings: { strokeWidth: 2 }, undoLabel: null });
});

test('a save that is overtaken by a remote hide goes on top of it, and reports no failure', async () => {
  const api = startApi();
  const dock = api.open();
  api.check = () => {
    if (api.posts.length > 1) return;
    api.settings = { ...api.settings, hideSubtitles: true };
    throw new Refusal(412, 'dépassé');
  };
  const outcome = dock.edit({ bold: true });
  await wait(100);
  expect([await outcome, api.settings]).toMatchObject(['saved', { bold: true, hideSubtitles: true }]);
});

test.each([
  ['are saved after it', undefined, 2],
  ['are dropped if the script was moved meanwhile', 20, 20],
])('steps made in an outage %s', async (_, moved, expected) => {
  const at = (n) => ({ show: { cue: { script: 'a', n, turn: n, languages: [''], shown: [] } } });
  const api = startApi();
  const dock = api.open();
  api.check = refusing(0, () => true);
  for (const n of [1, 2]) void dock.edit(at(n));
  await wait(100);
  if (moved) api.settings = at(moved);
  api.check = () => {};
  await wait(2100);
  expect(api.settings).toMatchObject(at(expected));
});

test('undo takes back each edit in turn, by name, and never a hide, a clear or a message', async () => {
  const dock = startApi().open();
  const acts = { hideSubtitles: true, show: { cleared: { id: 'a', marks: {} }, message: 'Pause' } };
  for (const patch of [
    { show: { masked: ['zut'] } },
    { bold: true },
    { hideSubtitles: true },
    { show: acts.show },
  ])
    void dock.edit(patch);
  const undone = [dock.undo(), dock.undo(), dock.undo()];
  await wait(100);
  expect(await Promise.all(undone)).toEqual(['gras', expect.stringMatching(/^masque sur «\szut\s»$/), null]);
  expect(dock.get().whole).toMatchObject({ bold: false, hideSubtitles: true });
  expect(dock.get().whole.show).toEqual(acts.show);
});

test('a drag is one step however long it pauses, and the next drag is another', async () => {
  const dock = startApi().open();
  for (const drag of [
    [3, 4, 5],
    [6, 7],
  ]) {
    dock.pointer(true);
    for (const strokeWidth of drag) {
      void dock.edit({ strokeWidth }, { control: 'strokeWidth' });
      await wait(5000);
    }
    dock.pointer(false);
  }
  for (const strokeWidth of [5, 2]) {
    void dock.undo();
    expect(dock.get().settings.strokeWidth).toBe(strokeWidth);
  }
});

test('undo takes back a line’s edit before an older mask, by putting the line back', async () => {
  const api = startApi();
  const dock = api.open();
  const edit = (text) => ({ id: 'a', lang: 'en', text, anchor: { last: 'Hello', before: [], at: 0 } });
  for (const show of [{ masked: ['zut'] }, { edits: [edit('Hi')] }, { edits: [edit('')] }]) {
    void dock.edit({ show });
    await wait(10);
  }
  for (const text of ['Hi', null]) {
    void dock.undo();
    await wait(10);
    expect(api.settings.show).toEqual({ masked: ['zut'], edits: [edit(text)] });
  }
});

test('undoing a correction does not put back a line that another dock has removed since', async () => {
  const api = startApi();
  const dock = api.open();
  const edit = (text) => ({ id: 'a', lang: 'en', text, anchor: { last: 'Hello', before: [], at: 0 } });
  void dock.edit({ show: { edits: [edit('Hi')] } });
  await wait(10);
  api.settings = { ...api.settings, show: { edits: [edit('')] } };
  void dock.poll();
  await wait(10);
  void dock.undo();
  await wait(10);
  expect(api.settings.show.edits).toEqual([edit('')]);
  expect(dock.get().refusal.text).toMatch(/a changé depuis/);
});

test('a slider’s step that follows a refused one joins no older step', () => {
  const history = createHistory();
  const slide = (size) =>
    history.record({ page: 1, control: 'fontSize', change: { patch: { fontSize: size } } });
  const first = slide('1vw');
  history.notePointer(false);
  history.forget(slide('2vw'));
  expect(slide('3vw')).not.toBe(first);
});
