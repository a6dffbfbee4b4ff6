// Builds the report in which an overlay says what it reads and what it shows.
import { sameJson } from '../../base/json';
import { createValue, type Observable, observe, stopAll } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { findLocalChangeTime } from '../../lines/text';
import { LABEL_LENGTH, type Report } from '../../link/reports/report';
import type { TextSource } from '../../sources/source';
import { isBlank } from '../../text/files/clean';
import type { LivePicture, Picture } from './picture';
import type { ShownLine } from './selection';

/** While someone speaks, the report's `changedAt` only moves in steps of this size. */
const AGE_STEP_MS = 1000;

function describeContent({ message, cue, blocks }: Picture): Report['content'] {
  const hasInk = (lines: ShownLine[]) => lines.some(({ text }) => !isBlank(text));
  if (message.length > 0) return hasInk(message) ? 'message' : 'blank';
  const hasText = (cue ?? blocks).some(({ lines }) => hasInk(lines));
  if (cue) return hasText ? 'cue' : 'blank';
  return hasText ? 'text' : 'nothing';
}

/** What only the page around a picture knows. */
type PageFacts = Pick<Report, 'offScene' | 'captions' | 'variant' | 'lacksLook' | 'missingFont'>;

/** A picture's report. It changes a few times a second at most, and needs no timer. */
export function createReport(
  picture: LivePicture,
  source: TextSource,
  page: PageId,
  facts: Observable<PageFacts> = createValue({ offScene: false }),
): Observable<Report | null> {
  const report = createValue<Report | null>(null, (set) => {
    function update() {
      const shown = picture.get();
      if (!shown) return;
      const languages = picture.languages.get();
      const texts = languages.flatMap(({ progress }) => progress?.text ?? []);
      const lastChangeAt = Math.max(...texts.map(findLocalChangeTime));
      const reportedAt = report.get()?.changedAt ?? Number.NEGATIVE_INFINITY;
      const changedAt = Math.abs(lastChangeAt - reportedAt) < AGE_STEP_MS ? reportedAt : lastChangeAt;
      const next: Report = {
        ...facts.get(),
        page,
        hidden: shown.settings.hideSubtitles,
        content: describeContent(shown),
        cue: shown.settings.show.cue?.n,
        backlog: Math.max(0, ...shown.blocks.map(({ backlog }) => backlog)) || undefined,
        changedAt: Number.isFinite(changedAt) ? changedAt : null,
        recorded: texts.every(({ served }) => served?.recorded),
        reads: languages.flatMap(({ lang, progress }) =>
          source.origins(page, lang, shown.settings.show.source).map(({ kind, label }) => {
            const { state = 'pending', detail } = progress?.text.files[kind] ?? {};
            return { lang, label: label.slice(-LABEL_LENGTH), state, detail };
          }),
        ),
      };
      if (!sameJson(next, report.get())) set(next);
    }
    // `languages` changes after each update of the picture, but only while the picture has a subscriber.
    const stops = [picture.subscribe(() => {}), facts.subscribe(update), observe(picture.languages, update)];
    return () => stopAll(stops);
  });
  return report;
}
