// What a page reads, for the operator: an overlay's own account if there is one, else the dock's.
import type { PageId } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import type { Report } from '../../shared/link/reports/report';
import { problemOf } from '../../shared/sources/problems';
import { onServerDisk } from '../base/addresses';
import type { Desk } from '../state/desk';

export interface Read extends Omit<Report['reads'][number], 'label'> {
  label: string;
  /** `null` for an OBS source, and for what this dock does not read itself. */
  url: string | null;
  isObsSource: boolean;
  /** Whether the overlay reads this while the dock reads something else. */
  foreign: boolean;
}

/** One server has several names. */
const withoutHost = (label: string) => label.replace(/^https?:\/\/[^/]*/, '');

export function useReads({ services, drafts, status }: Desk, page: PageId, report: Report | null): Read[] {
  const { onAir } = useValue(drafts[page].state);
  const folder = useValue(status)?.folder;
  return (report?.reads ?? []).map((read) => {
    const origins = services.source.origins(page, read.lang, onAir.show.source);
    const own = origins.find(({ label }) => withoutHost(label).endsWith(withoutHost(read.label)));
    return {
      ...read,
      label: own ? onServerDisk(own.label, services.connection.server, folder) : read.label,
      url: own?.url ?? null,
      isObsSource: own?.url === null,
      foreign: !own,
    };
  });
}

/** What the dock itself fails to read while its overlay has no such trouble: its lines are then missing. */
export function useOwnTrouble(desk: Desk, page: PageId, reads: Read[]): Read | undefined {
  const failing = useReads(desk, page, useValue(desk.mirrors[page].report)).find(problemOf);
  const isShared = reads.some((read) => !read.foreign && problemOf(read));
  return failing && !isShared ? { ...failing, label: `Pour ce dock, ${failing.label}` } : undefined;
}
