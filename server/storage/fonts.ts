// Lists and reads the font files in `fonts/`, beside the pages.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../shared/base/failure';
import { sameJson } from '../../shared/base/json';
import { createValue } from '../../shared/base/observable';
import { FONTS_PATH } from '../../shared/base/pages';
import { isFontFamily, isFontFile } from '../../shared/settings/css';

const LIST_MS = 2000;

export type Fonts = ReturnType<typeof openFonts>;

export function openFonts(pagesFolder: string) {
  const folder = join(pagesFolder, FONTS_PATH);

  /** Links are left out, since one may lead out of the folder. */
  async function list(): Promise<string[]> {
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const files = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
    return files.filter((name) => isFontFile(name) && isFontFamily(name)).sort();
  }

  const names = createValue<string[]>([], (set) => {
    async function refresh() {
      const found = await list();
      if (!sameJson(found, names.get())) set(found);
    }
    const beat = setInterval(refresh, LIST_MS);
    void refresh();
    return () => clearInterval(beat);
  });

  return {
    names,

    /** Only a listed name is ever opened. Its case is ignored, as Windows does for a page on the disk. */
    async read(asked: string): Promise<Buffer> {
      const matches = (await list()).filter(
        (name) => !name.localeCompare(asked, 'en', { sensitivity: 'accent' }),
      );
      const name = matches.includes(asked) ? asked : matches[0];
      if (!name) throw new Refusal(404, `La police « ${asked} » n’est pas dans le dossier ${FONTS_PATH}.`);
      return readFile(join(folder, name));
    },
  };
}
