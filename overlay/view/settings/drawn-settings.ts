// The settings that an overlay draws with, from the store to the picture.
import type { Services } from '../../../shared/app/services';
import { createValue, deriveValue, mapValue } from '../../../shared/base/observable';
import type { PageId } from '../../../shared/base/pages';
import type { Variant } from '../../../shared/link/connection/variant';
import type { Style } from '../../../shared/settings/schema';
import { withPlay } from '../../../shared/show/script/play';
import { airSettings } from './air-settings';
import { withFont } from './font';
import { applyVariant, followLook } from './variant-settings';

interface Parts extends Pick<Services, 'store' | 'scripts'> {
  server: string | null;
  page: PageId;
  variant: Variant | undefined;
  defaults: Style;
}

export function followDrawnSettings({ store, scripts, server, page, variant, defaults }: Parts) {
  const own = withPlay(airSettings(store, page, defaults), scripts.script(page), scripts.now);
  const look = variant?.look ? followLook(store, variant.look, defaults) : createValue(null);

  function restyle() {
    const [settings, preset] = [own.get(), look.get()];
    return settings && preset !== undefined ? applyVariant(settings, preset, variant?.lang) : null;
  }

  return {
    ...withFont(variant ? deriveValue([own, look], restyle) : own, server),
    lacksLook: mapValue(look, (preset) => (variant?.look && preset === null) || undefined),
  };
}
