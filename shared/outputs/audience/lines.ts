// What a phone shows of the aired record.
import { LIMITS } from '../../base/limits';
import { listMessageLines, type ShownLine, shownLine } from '../../show/picture/selection';
import { isCovered } from '../../show/timing/covers';
import type { AiredRecord } from '../aired/follow';
import { type AiredLine, isOnPhones } from '../aired/record';

/** Most lines stay the same from one change to the next. */
const knownRows = new WeakMap<AiredLine, ShownLine[]>();

function listRows(line: AiredLine, lang: string): ShownLine[] {
  const { id, text, open = false } = line;
  const rows =
    knownRows.get(line) ??
    text.split('\n').map((row, at) => ({ ...shownLine(`${id}:${at}`, row, lang), open }));
  knownRows.set(line, rows);
  return rows;
}

export function audienceLines({ lines, clear, settings }: AiredRecord, lang: string): ShownLine[] {
  if (!settings || settings.hideSubtitles) return [];
  const message = listMessageLines(settings);
  if (message.length > 0) return message;
  const rows: ShownLine[] = [];
  for (const line of lines) if (isOnPhones(line, clear)) rows.push(...listRows(line, lang));
  const last = rows.slice(-LIMITS.keptLines);
  // Under a cue, the line that was in progress does not go on.
  return isCovered(settings, 'record', lang)
    ? last.map((row) => (row.open ? { ...row, open: false } : row))
    : last;
}
