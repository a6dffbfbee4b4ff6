// The settings that an overlay draws with: its page's, with the cue that is due, its variant and its font.
import type { Services } from '../../../shared/app/services';
import { createValue, deriveValue, mapValue } from '../../../shared/base/observable';
import type { PageId } from '../../../shared/base/pages';
import type { Variant } from '../../../shared/link/connection/variant';
import type { Style } from '../../../shared/settings/schema';
import { followPlay } from '../../../shared/show/script/play';
import { followAirSettings } from './air-settings';
import { followFontSettings } from './font';
import { applyVariant, followLook } from './variant-settings';

interface Parts extends Pick<Services, 'store' | 'scripts'> {
  server: string | null;
  page: PageId;
  variant: Variant | undefined;
  defaults: Style;
}

export function followDrawnSettings({ store, scripts, server, page, variant, defaults }: Parts) {
  const pageSettings = followPlay(
    followAirSettings(store, page, defaults),
    scripts.script(page),
    scripts.now,
  );
  const look = variant?.look ? followLook(store, variant.look, defaults) : createValue(null);

  function buildVariantSettings() {
    const settings = pageSettings.get();
    const preset = look.get();
    return settings && preset !== undefined ? applyVariant(settings, preset, variant?.lang) : null;
  }

  return {
    ...followFontSettings(
      variant ? deriveValue([pageSettings, look], buildVariantSettings) : pageSettings,
      server,
    ),
    /** `true` if the address names a preset that does not exist. */
    lacksLook: mapValue(look, (preset) => (variant?.look && preset === null ? true : undefined)),
  };
}
