import { isDiskUrl } from '../../shared/connection/address';
import { withTimeout } from '../../shared/timeout';

const LOOPBACK = /^http:\/\/(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])[:/]/;

/** Why a page at `pageUrl` can never read `url`, whatever its host does; `null` if it can. */
export function blockedReason(url: string, pageUrl: string): string | null {
  if (url.startsWith('file:') || (isDiskUrl(url) && !isDiskUrl(pageUrl))) {
    return 'un fichier du disque ne se lit que dans OBS, depuis une page ouverte en http://absolute/';
  }
  if (!/^https?:/.test(url)) return 'cette adresse est invalide';
  if (pageUrl.startsWith('https:') && url.startsWith('http:') && !LOOPBACK.test(url)) {
    return 'une adresse http: est bloquée sur une page https: ; donnez une adresse https:';
  }
  return null;
}

/** A page sees a CORS refusal and a dead host as the same failure. A `no-cors` request tells them apart. */
export async function unreachableReason(url: string): Promise<string> {
  const answers = (mode: RequestMode) =>
    withTimeout(async (signal) => {
      await (await fetch(url, { mode, signal, cache: 'no-store' })).body?.cancel();
      return true;
    }, 4000).catch(() => false);
  const [opaque, readable] = await Promise.all([answers('no-cors'), answers('cors')]);
  if (readable) return 'l’hôte répond, mais sa réponse est inutilisable';
  return opaque
    ? 'l’hôte répond, mais refuse la lecture (CORS) : il doit envoyer l’en-tête Access-Control-Allow-Origin, 404 compris'
    : 'l’hôte ne répond pas (arrêté, injoignable ou adresse erronée)';
}
