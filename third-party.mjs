// The text of dist/THIRD-PARTY.txt, from the packages that each build has really bundled.

/** Vite's `build.license`: it adds this file to a build's output. */
export const LICENCES = { fileName: 'licences.json' };

const HEADING = `LOGICIELS TIERS

Surtitre contient les bibliothèques ci-dessous. Leurs licences demandent que ce fichier
accompagne toute copie de ce dossier.
`;

/** The licences that ask for no notice, whose packages may come without one. */
const NO_NOTICE = { Unlicense: 'Placé dans le domaine public par ses auteurs : https://unlicense.org' };

/** `outputs` has the output of each file's build. A package with no licence text fails the build. */
export function thirdPartyText(outputs) {
  const packages = new Map();
  for (const [file, output] of Object.entries(outputs)) {
    const { source } = output.find(({ fileName }) => fileName === LICENCES.fileName);
    for (const { name, version, identifier, text = NO_NOTICE[identifier] } of JSON.parse(source)) {
      const title = `${name} ${version} (${identifier})`;
      if (!text) throw new Error(`${title} is bundled in ${file}, and comes with no licence text.`);
      packages.set(title, { text, files: [...(packages.get(title)?.files ?? []), file] });
    }
  }
  const sections = [...packages.keys()].sort().map((title) => {
    const { text, files } = packages.get(title);
    return `${'='.repeat(78)}\n${title}\nDans : ${files.join(', ')}\n\n${text}\n`;
  });
  return [HEADING, ...sections].join('\n');
}
