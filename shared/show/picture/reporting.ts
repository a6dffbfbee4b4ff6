import { sameJson } from '../../base/json';
import { createValue, type Observable, observe, stopAll } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { changedAtOf } from '../../lines/text';
import { LABEL_LENGTH, type Report } from '../../link/reports/report';
import type { TextSource } from '../../sources/source';
import { isBlank } from '../../text/files/clean';
import type { LivePicture, Picture } from './picture';
import type { ShownLine } from './selection';

/** While someone speaks, the text's age is only told this often. */
const AGE_STEP_MS = 1000;

function contentOf({ message, cue, blocks }: Picture): Report['content'] {
  const draws = (lines: ShownLine[]) => lines.some(({ text }) => !isBlank(text));
  if (message.length > 0) return draws(message) ? 'message' : 'blank';
  const hasText = (cue ?? blocks).some(({ lines }) => draws(lines));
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
      const latest = Math.max(...texts.map(changedAtOf));
      const told = report.get()?.changedAt ?? Number.NEGATIVE_INFINITY;
      const changedAt = Math.abs(latest - told) < AGE_STEP_MS ? told : latest;
      const next: Report = {
        ...facts.get(),
        page,
        hidden: shown.settings.hideSubtitles,
        content: contentOf(shown),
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
    const stops = [picture.subscribe(() => {}), facts.subscribe(update), observe(picture.languages, update)];
    return () => stopAll(stops);
  });
  return report;
}
