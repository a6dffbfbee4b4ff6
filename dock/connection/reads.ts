// The files or OBS sources that a page reads, as its report lists them, with the names that the operator knows.
import type { PageId } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import type { Report } from '../../shared/link/reports/report';
import { describeFileProblem } from '../../shared/sources/problems';
import { toServerPath } from '../base/addresses';
import type { Desk } from '../state/desk';

export interface Read extends Omit<Report['reads'][number], 'label'> {
  label: string;
  /** `null` for an OBS source, and for what this dock does not read itself. */
  url: string | null;
  isObsSource: boolean;
  /** Whether the overlay reads this while the dock reads something else. */
  isOverlayOnly: boolean;
}

/** Labels are compared without their host, since one server may be `localhost` here and `192.168.1.20` there. */
const withoutHost = (label: string) => label.replace(/^https?:\/\/[^/]*/, '');

export function useReads(
  { services, pageSettings, status }: Desk,
  page: PageId,
  report: Report | null,
): Read[] {
  const { onAir } = useValue(pageSettings[page].state);
  const folder = useValue(status)?.folder;
  return (report?.reads ?? []).map((read) => {
    const origins = services.source.origins(page, read.lang, onAir.show.source);
    const dockOrigin = origins.find(({ label }) => withoutHost(label).endsWith(withoutHost(read.label)));
    return {
      ...read,
      label: dockOrigin ? toServerPath(dockOrigin.label, services.connection.server, folder) : read.label,
      url: dockOrigin?.url ?? null,
      isObsSource: dockOrigin?.url === null,
      isOverlayOnly: !dockOrigin,
    };
  });
}

/** A file that the dock fails to read while the overlay does not. The dock's list then lacks its lines. */
export function useDockOnlyFailure(desk: Desk, page: PageId, reads: Read[]): Read | undefined {
  const failing = useReads(desk, page, useValue(desk.mirrors[page].report)).find(describeFileProblem);
  const overlayFailsToo = reads.some((read) => !read.isOverlayOnly && describeFileProblem(read));
  return failing && !overlayFailsToo ? { ...failing, label: `Pour ce dock, ${failing.label}` } : undefined;
}
