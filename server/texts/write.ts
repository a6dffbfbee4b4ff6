// Writes posted lines into a pair of files, as a recogniser would.
import { appendFile, lstat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '../../shared/base/failure';
import { LIMITS } from '../../shared/base/limits';
import { lastOf } from '../../shared/base/lists';
import type { FileNames } from '../../shared/base/pages';
import { TEXT_ESCAPE } from '../../shared/text/files/clean';
import { decodeLines, detectLastEncoding, type Encoding } from '../../shared/text/files/decode';
import { isPlainText, sniffHead } from '../../shared/text/files/read';
import { makeFolder } from '../base/make-folder';
import { readEnds } from './disk-file';
import { findFile } from './paths';

/** Where to write a file that may not exist yet. Nothing is written through a link that leads out. */
async function prepareTarget(folder: string, name: string): Promise<{ path: string; exists: boolean }> {
  const found = await findFile(folder, name);
  if (found) return { path: found, exists: true };
  const path = join(folder, name);
  if (await lstat(path).catch(() => null)) {
    throw new Refusal(409, `« ${name} » est un lien vers l’extérieur du dossier des textes.`);
  }
  await makeFolder(dirname(path));
  return { path, exists: false };
}

function encode(text: string, encoding: Encoding): Buffer {
  const bytes = Buffer.from(text, encoding === 'bytes' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/**
 * The text to write after `head`, the file's bytes so far. It is escaped if it would turn a plain file
 * into something else, as `WEBVTT` or `<!DOCTYPE html>` would on a first line.
 */
function escapeIfNeeded(
  text: string,
  head: Uint8Array = Buffer.alloc(0),
  encoding: Encoding = 'bytes',
): string {
  const changesFormat = isPlainText(head) && !isPlainText(Buffer.concat([head, encode(text, encoding)]));
  return changesFormat ? TEXT_ESCAPE + text : text;
}

/** A new line for a history that another tool may have begun: in its encoding, on a line of its own. */
async function encodeForHistory(path: string, line: string): Promise<Buffer> {
  const { head, tail, size } = await readEnds(path);
  if (size > LIMITS.fileBytes) throw new Refusal(409, 'Le fichier d’historique dépasse 64 Mio.');
  const { encoding: firstEncoding, format } = sniffHead(head);
  if (format === 'vtt')
    throw new Refusal(409, 'Le fichier d’historique est un WebVTT : il attend des horaires.');
  // PowerShell may have appended UTF-16 to UTF-8, or another tool the reverse.
  const encoding = detectLastEncoding(tail, firstEncoding);
  const hasLineEnd = lastOf(decodeLines(tail, firstEncoding))?.text === '';
  const lineEnd = encode(hasLineEnd ? '' : '\n', encoding);
  const text = escapeIfNeeded(line, Buffer.concat([head, lineEnd]), encoding);
  return Buffer.concat([lineEnd, encode(text, encoding)]);
}

interface Change {
  /** Lines to add to the history. */
  finals: string[];
  /** All that the current file is to hold. */
  drafts: string[];
  onAppended?(): void;
}

export async function writeText(folder: string, names: FileNames, { finals, drafts, onAppended }: Change) {
  const current = names.current ? await prepareTarget(folder, names.current) : null;
  const finalRows = finals.map((text) => text.trimEnd()).filter(Boolean);
  if (names.history && finalRows.length > 0) {
    const { path, exists } = await prepareTarget(folder, names.history);
    const lines = `${finalRows.join('\n')}\n`;
    await appendFile(path, exists ? await encodeForHistory(path, lines) : escapeIfNeeded(lines));
    onAppended?.();
  }
  // With no history to join, a final line can only stay where it is.
  const rows = names.history ? drafts : [...finalRows, ...drafts];
  if (current) await writeFile(current.path, escapeIfNeeded(rows.join('\n')));
}
