// Checks an address that the operator has pasted. Each check says in French what is wrong and how to mend it, or gives `null`.
import { isDiskAddress, locateFolder, unquote } from '../../shared/link/connection/address';

/** In config.js, `"C:\Direct"` loses its backslash, and the `\t` of `"C:\textes"` becomes a tab. */
const LOST_BACKSLASHES = /^[a-z]:[^\\/]|\p{Cc}/iu;
/** A site without `https://`, such as `exemple.org/st`, would be read as a folder beside the page. */
const BARE_SITE = /^(?:www\.|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/)/i;
const FOLDER_AND_FILE = /^(.*?)[\\/]?([^\\/]+\.(?:txt|srt|vtt))$/i;

export function checkPathIsWhole(pasted: string): string | null {
  const text = unquote(pasted);
  if (LOST_BACKSLASHES.test(text))
    return 'Ce chemin a perdu ses barres obliques inverses : voyez config.example.js.';
  return BARE_SITE.test(text) && text.includes('/')
    ? `Il manque le début de l’adresse : écrivez https://${text}`
    : null;
}

export function checkFolder(pasted: string, pageUrl = location.href): string | null {
  const text = unquote(pasted);
  const [, folder, name] = FOLDER_AND_FILE.exec(text) ?? [];
  if (name) {
    const where = folder ? ` (${BARE_SITE.test(text) ? 'https://' : ''}${folder})` : '';
    return `C’est un fichier. Donnez son dossier${where}, et mettez « ${name} » dans l’un des deux champs de fichier.`;
  }
  if (BARE_SITE.test(text)) return checkPathIsWhole(text.includes('/') ? text : `${text}/`);
  return checkPathIsWhole(text) ?? (locateFolder(text, pageUrl) ? null : 'Cette adresse est invalide.');
}

export function checkWebAddress(text: string): string | null {
  // Anything else would be read as a folder beside this page.
  const isWebAddress =
    /^(?:https?:\/\/|\.{0,2}\/|localhost|[\w.-]+:\d|\d+\.\d+\.\d+\.\d+)/i.test(text) && !isDiskAddress(text);
  return isWebAddress ? checkFolder(text) : 'Il faut une adresse web, qui commence par http:// ou https://.';
}

/** Finds a token that was pasted alone or in the link that the server prints; `null` if there is none. */
export function extractToken(pasted: string): string | null {
  const text = unquote(pasted.trim());
  const query = /\?([^#\s]*)/.exec(text)?.[1];
  const token = new URLSearchParams(query).get('token') ?? (text.includes('://') ? '' : text);
  return /^[!-~]+$/.test(token) ? token : null;
}
