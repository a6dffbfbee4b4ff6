// What a phone shows of the aired record.
import { LIMITS } from '../../base/limits';
import { listMessageLines, type ShownLine, toShownLine } from '../../show/picture/selection';
import { isCovered } from '../../show/timing/covers';
import type { AiredRecord } from '../aired/follow';
import { type AiredLine, isOnPhones } from '../aired/record';

/** Most lines are the same objects from one change to the next, so each is only split once. */
const cachedRows = new WeakMap<AiredLine, ShownLine[]>();

function listRows(line: AiredLine, lang: string): ShownLine[] {
  const { id, text, open = false } = line;
  const rows =
    cachedRows.get(line) ??
    text.split('\n').map((row, at) => ({ ...toShownLine(`${id}:${at}`, row, lang), open }));
  cachedRows.set(line, rows);
  return rows;
}

export function listAudienceLines({ lines, clear, settings }: AiredRecord, lang: string): ShownLine[] {
  if (!settings || settings.hideSubtitles) return [];
  const message = listMessageLines(settings);
  if (message.length > 0) return message;
  const rows: ShownLine[] = [];
  for (const line of lines) if (isOnPhones(line, clear)) rows.push(...listRows(line, lang));
  const lastRows = rows.slice(-LIMITS.keptLines);
  // Under a cue, the line that was in progress does not go on.
  return isCovered(settings, 'record', lang)
    ? lastRows.map((row) => (row.open ? { ...row, open: false } : row))
    : lastRows;
}
