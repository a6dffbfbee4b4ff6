import type { PageSize } from '../../overlay/view/look';
import type { Extras } from '../../shared/settings/schema';

const LANDSCAPE = { width: 1920, height: 1080 };
const PORTRAIT = { width: 1080, height: 1920 };

/** The page that a look is meant for. */
export const findPageSize = ({ portrait }: Extras): PageSize => (portrait ? PORTRAIT : LANDSCAPE);
