import type { Json } from '../../shared/json';
import { PAGE_IDS, type PageId } from '../../shared/pages';
import { findPreset, withLook } from '../../shared/presets';
import { parseSettings } from '../../shared/settings/parse';
import { applyPatch, type Patch } from '../../shared/settings/patch';
import { clearedAt, clearedLanguages, newClearId } from '../../shared/show/clear';
import type { Feed } from '../../shared/text/feed';
import type { Push } from '../push';
import type { Data } from '../storage/data';
import type { TextFolder } from '../texts/folder';
import type { Recorder } from '../transcript/recorder';
import { type App, type Request, toLanguage, toPage } from './request';

interface Parts {
  data: Data;
  texts: TextFolder;
  push: Push;
  recorder: Recorder;
}

/** Remote control, for Companion, Stream Deck and scripts. Each route answers the page's new state. */
export function addControlRoutes(app: App, { data, texts, push, recorder }: Parts) {
  /** What was never saved is filled in as the overlay reads it, so that only the change shows on air. */
  const change = (page: PageId, make: (settings: Json) => Json) =>
    data.settings[page].update((stored) => parseSettings(make(parseSettings(stored).whole)).whole);
  const patch = (page: PageId, fields: Patch) => change(page, (settings) => applyPatch(settings, fields));

  async function cleared(page: PageId) {
    const read = async (lang: string): Promise<[string, Feed]> => [
      lang,
      await texts.read(push.filesOnAir(page, lang) ?? texts.namesOf(page, lang)),
    ];
    return clearedAt(newClearId(), await Promise.all(clearedLanguages(data.onAir(page)).map(read)));
  }

  function control(action: string, act: (page: PageId, request: Request) => Promise<unknown>) {
    app.post(`/control/:page/${action}`, async (request) => {
      const page = toPage(request.req.param('page'));
      await act(page, request);
      const { hideSubtitles, currentLang } = data.onAir(page);
      return request.json({ success: true, hideSubtitles, currentLang });
    });
  }

  control('show', (page) => patch(page, { hideSubtitles: false }));
  control('hide', (page) => patch(page, { hideSubtitles: true }));
  control('toggle', (page) =>
    change(page, (settings) => ({ ...settings, hideSubtitles: !settings.hideSubtitles })),
  );
  control('clear', async (page) => patch(page, { show: { cleared: await cleared(page) } }));
  control('lang/:code', (page, { req }) => patch(page, { currentLang: toLanguage(req.param('code') ?? '') }));
  control('preset/:name', (page, { req }) => {
    const preset = findPreset(data.presets.get(), req.param('name') ?? '');
    return change(page, (settings) => withLook(settings, preset.settings));
  });
  control('reset', async () => {
    await recorder.startSession();
    for (const page of PAGE_IDS)
      await patch(page, { show: { cleared: await cleared(page), message: undefined } });
  });
}
