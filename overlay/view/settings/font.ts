// Fonts that come from a file in `fonts/`. A picture only gets one once it has loaded, so that no frame shows,
// and no row is measured in, another font first.
import { createOutageLog } from '../../../shared/base/failure';
import {
  createValue,
  deriveValue,
  mapValue,
  memoize,
  type Observable,
  switchValue,
} from '../../../shared/base/observable';
import { FONTS_PATH } from '../../../shared/base/pages';
import { withCacheBuster } from '../../../shared/link/connection/address';
import { isFontFile } from '../../../shared/settings/css';
import { DEFAULTS, type Settings } from '../../../shared/settings/schema';
import { hashText } from '../../../shared/sources/source';

const PATIENCE_MS = 2000;
/** The technician may drop the file in afterwards. */
const RETRY_MS = 5000;

type FontState = 'loading' | 'ready' | 'failed';

/** The name under which a style sheet finds a file's font. */
export const nameFontFace = (file: string) => `surtitre-${hashText(file)}`;

/** The server's folder comes first: a page on another PC may not have the file beside it. */
function listSources(file: string, server: string, isRetry: boolean): string {
  const path = `${FONTS_PATH}/${encodeURIComponent(file)}`;
  const urls = new Set([server || location.href, location.href].map((base) => new URL(path, base).href));
  return [...urls].map((url) => `url("${isRetry ? withCacheBuster(url) : url}")`).join();
}

/** `server` is empty where there is none. */
const followFont = memoize((file: string, server: string): Observable<FontState> => {
  const log = createOutageLog('Erreur chargement de la police');
  const state = createValue<FontState>('loading', (set) => {
    if (state.get() === 'ready') return () => {};
    let isWanted = true;
    let retryTimer: ReturnType<typeof setTimeout> | undefined;
    const patienceTimer = setTimeout(fail, PATIENCE_MS);

    function fail() {
      log.fail(`« ${file} » manque dans le dossier fonts, ou est illisible`);
      set('failed');
    }

    async function load() {
      const sources = listSources(file, server, state.get() === 'failed');
      const face = await new FontFace(nameFontFace(file), sources).load().catch(() => null);
      clearTimeout(patienceTimer);
      if (face) {
        document.fonts.add(face);
        log.recover('police');
        set('ready');
      } else if (isWanted && state.get() !== 'ready') {
        fail();
        retryTimer = setTimeout(load, RETRY_MS);
      }
    }

    void load();
    return () => {
      isWanted = false;
      clearTimeout(patienceTimer);
      clearTimeout(retryTimer);
      // By the time that this font is chosen again, its file may be there.
      if (state.get() === 'failed') set('loading');
    };
  });
  return state;
});

/**
 * The settings to draw with, and the name of their font file if it is missing. While a font loads, the
 * former one stays. If there is no former one, the settings are `null`, and nothing is drawn.
 */
export function followFontSettings(settings: Observable<Settings | null>, server: string | null) {
  const wantedFile = mapValue(settings, (each) =>
    each && isFontFile(each.fontFamily) ? each.fontFamily : '',
  );
  const fontState = switchValue(
    mapValue(wantedFile, (file) => (file ? followFont(file, server ?? '') : undefined)),
  );
  const findState = (font: string) => (isFontFile(font) ? followFont(font, server ?? '').get() : 'ready');
  let drawnFont: string | undefined;

  function chooseFont(): Settings | null {
    const latest = settings.get();
    if (!latest) return null;
    const state = findState(latest.fontFamily);
    if (state !== 'loading') drawnFont = state === 'ready' ? latest.fontFamily : DEFAULTS.fontFamily;
    if (drawnFont === undefined) return null;
    return drawnFont === latest.fontFamily ? latest : { ...latest, fontFamily: drawnFont };
  }

  return {
    settings: deriveValue([settings, fontState], chooseFont),
    missingFont: deriveValue([wantedFile, fontState], () =>
      findState(wantedFile.get()) === 'failed' ? wantedFile.get() : undefined,
    ),
  };
}
