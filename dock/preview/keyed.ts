import { fillsPage } from '../../overlay/view/look';
import { isKeyColor, isKeyShade } from '../../shared/settings/css';
import type { Settings } from '../../shared/settings/schema';

/** Whether the background is there for a mixer to key out. */
export const isKeyed = (settings: Settings) =>
  isKeyColor(settings.backgroundColor) || (fillsPage(settings) && isKeyShade(settings.backgroundColor));
