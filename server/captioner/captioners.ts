// Keeps the line that a captioner is writing, for each page and language.
import { randomUUID } from 'node:crypto';
import { describeError } from '../../shared/base/failure';
import { memoize } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { createQueue } from '../base/queue';
import type { Data } from '../storage/data';
import type { TextFolder } from '../texts/folder';
import { extendLine } from './fragments';

/** A line ends when nothing has been added to it for this long. */
const QUIET_MS = 3000;
/** After this long, the same number comes from software that has started counting again. */
const RETRY_MS = 120_000;

export function createCaptioners(texts: TextFolder, { captionerSeqs, notify }: Data) {
  const notifyFailure = (error: unknown) => notify(describeError(error));
  /** The last sequence number received for each page and language, oldest first. */
  let lastSeqs = captionerSeqs.get();

  const findLast = (page: PageId, lang?: string) =>
    lastSeqs.findLast((each) => each.page === page && (lang === undefined || each.lang === lang));

  function noteSeq(page: PageId, lang: string, seq: number) {
    const last = findLast(page, lang);
    lastSeqs = [...lastSeqs.filter((each) => each !== last), { page, lang, seq, at: Date.now() }];
    captionerSeqs.update(() => lastSeqs).catch(notifyFailure);
  }

  function isRetry(page: PageId, lang: string, seq: number | undefined): boolean {
    const last = findLast(page, lang);
    return last !== undefined && last.seq === seq && Date.now() - last.at < RETRY_MS;
  }

  const findCaptioner = memoize((page: PageId, lang: string) => {
    const enqueue = createQueue();
    /** A line's id is this prefix, then how many lines came before it. */
    const idPrefix = randomUUID();
    let line = { count: 0, text: '' };
    let quietTimer: NodeJS.Timeout | undefined;

    /** If a write fails, the line stays as it was: a retry then gives the same lines the same ids. */
    async function extend(fragments: string[]) {
      const { finals, draft } = extendLine(line.text, fragments, lang);
      let { count } = line;
      for (const text of finals) {
        await texts.write(page, lang, { id: `${idPrefix}:${count}`, text, final: true });
        count++;
      }
      if (draft || finals.length === 0)
        await texts.write(page, lang, { id: `${idPrefix}:${count}`, text: draft, final: false });
      line = { count, text: draft };
      clearTimeout(quietTimer);
      if (draft) quietTimer = setTimeout(endLine, QUIET_MS, line);
    }

    function endLine(quietLine: typeof line) {
      enqueue(async () => {
        if (line === quietLine) await extend(['\n']);
      }).catch(notifyFailure);
    }

    return (fragments: string[], seq: number | undefined) =>
      enqueue(async () => {
        if (isRetry(page, lang, seq)) return;
        if (fragments.length > 0) await extend(fragments);
        if (seq !== undefined) noteSeq(page, lang, seq);
      });
  });

  return {
    receive: (page: PageId, lang: string, fragments: string[], seq?: number) =>
      findCaptioner(page, lang)(fragments, seq),
    /** The last sequence number received. Without `lang`, it is the page's last in any language. */
    lastSeq: (page: PageId, lang?: string) => findLast(page, lang)?.seq ?? 0,
  };
}
