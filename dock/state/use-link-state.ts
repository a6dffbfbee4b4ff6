import { createValue } from '../../shared/base/observable';
import { useValue } from '../../shared/base/use-value';
import type { ObsLink, ObsState } from '../../shared/link/obs/link';

const NO_LINK = createValue(null);

/** The state of the link to OBS. Subscribing opens the link, so this is `null` unless the link is `wanted`. */
export const useLinkState = (link: ObsLink, wanted: boolean) =>
  useValue<ObsState | null>(wanted ? link.state : NO_LINK);
