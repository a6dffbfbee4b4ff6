import { createValue } from '../../shared/base/observable';
import { useValue } from '../../shared/base/use-value';
import type { ObsLink, ObsState } from '../../shared/link/obs/link';

const NO_LINK = createValue(null);

/** Looking at a link's state keeps the link up, so unless it is `wanted` this is `null`. */
export const useLinkState = (link: ObsLink, wanted: boolean) =>
  useValue<ObsState | null>(wanted ? link.state : NO_LINK);
