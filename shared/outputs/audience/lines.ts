// What a phone shows of the aired record.
import { LIMITS } from '../../base/limits';
import { listMessageLines, type ShownLine, shownLine } from '../../show/picture/selection';
import { isCovered } from '../../show/timing/covers';
import type { AiredRecord } from '../aired/follow';
import { isOnPhones } from '../aired/record';

export function audienceLines({ lines, clear, settings }: AiredRecord, lang: string): ShownLine[] {
  if (!settings || settings.hideSubtitles) return [];
  const message = listMessageLines(settings);
  if (message.length > 0) return message;
  // Under a cue, the line that was in progress does not go on.
  const isLive = !isCovered(settings, 'record', lang);
  return lines
    .filter((line) => isOnPhones(line, clear))
    .slice(-LIMITS.keptLines)
    .flatMap(({ id, text, open = false }) =>
      text
        .split('\n')
        .map((row, index) => ({ ...shownLine(`${id}:${index}`, row, lang), open: open && isLive })),
    )
    .slice(-LIMITS.keptLines);
}
