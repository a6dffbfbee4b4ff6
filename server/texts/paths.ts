// Guards the text folder: only subtitle files inside it are ever read or written.
import { realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';

const SUBTITLE_FILE = /\.(?:txt|srt|vtt)$/i;
/** Windows opens a device for these, in any folder and with any extension. */
const DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)/i;
const FORBIDDEN = /^\.|[. ]$|[\\:*?"<>|\p{Cc}]/u;

/** Whether a name, which may have sub-folders, is a subtitle file's and stays inside its folder. */
export function isSubtitleName(name: string): boolean {
  const isSafe = (part: string) => part !== '' && !FORBIDDEN.test(part) && !DEVICE.test(part);
  return (
    name.length <= 255 &&
    SUBTITLE_FILE.test(name) &&
    !/^lisezmoi\.txt$/i.test(name) &&
    name.split('/').every(isSafe)
  );
}

/** A subtitle file's real path; `null` if it is not there, or is a link that leads out of the folder. */
export async function findFile(folder: string, name: string): Promise<string | null> {
  if (!isSubtitleName(name)) return null;
  try {
    const [root, path] = await Promise.all([realpath(folder), realpath(join(folder, name))]);
    const isInside = path.startsWith(root.endsWith(sep) ? root : root + sep);
    return isInside && SUBTITLE_FILE.test(path) ? path : null;
  } catch {
    return null;
  }
}
