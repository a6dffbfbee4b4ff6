// What is wrong with an address as it was pasted. Each check gives the cause and its cure, or `null`.
import { isDiskAddress, locateFolder, unquote } from '../../shared/link/connection/address';

/** `"C:\Direct"` in a script loses its backslash, and `\t` becomes a tab. */
const LOST_BACKSLASHES = /^[a-z]:[^\\/]|\p{Cc}/iu;
/** Without `https://`, this would be read as a folder beside the page. */
const BARE_SITE = /^(?:www\.|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/)/i;
const FILE = /^(.*?)[\\/]?([^\\/]+\.(?:txt|srt|vtt))$/i;

export function checkWhole(pasted: string): string | null {
  const text = unquote(pasted);
  if (LOST_BACKSLASHES.test(text))
    return 'Ce chemin a perdu ses barres obliques inverses : voyez config.example.js.';
  return BARE_SITE.test(text) && text.includes('/')
    ? `Il manque le début de l’adresse : écrivez https://${text}`
    : null;
}

export function checkFolder(pasted: string, pageUrl = location.href): string | null {
  const text = unquote(pasted);
  const [, folder, name] = FILE.exec(text) ?? [];
  if (name) {
    const where = folder ? ` (${BARE_SITE.test(text) ? 'https://' : ''}${folder})` : '';
    return `C’est un fichier. Donnez son dossier${where}, et mettez « ${name} » dans l’un des deux champs de fichier.`;
  }
  if (BARE_SITE.test(text)) return checkWhole(text.includes('/') ? text : `${text}/`);
  return checkWhole(text) ?? (locateFolder(text, pageUrl) ? null : 'Cette adresse est invalide.');
}

export function checkWebAddress(text: string): string | null {
  // Anything else would be read as a folder beside this page.
  const whole =
    /^(?:https?:\/\/|\.{0,2}\/|localhost|[\w.-]+:\d|\d+\.\d+\.\d+\.\d+)/i.test(text) && !isDiskAddress(text);
  return whole ? checkFolder(text) : 'Il faut une adresse web, qui commence par http:// ou https://.';
}

/** A token, pasted alone or with the link that the server prints. `null` if the text holds none. */
export function tokenIn(pasted: string): string | null {
  const text = unquote(pasted.trim());
  const query = /\?([^#\s]*)/.exec(text)?.[1];
  const token = new URLSearchParams(query).get('token') ?? (text.includes('://') ? '' : text);
  return /^[!-~]+$/.test(token) ? token : null;
}
