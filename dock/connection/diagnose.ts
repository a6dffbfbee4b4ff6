// Finds out why an address cannot be read: `fetch` fails alike for a dead host, a CORS refusal and a hidden error.
import { createValue, memoize } from '../../shared/base/observable';
import { pollEvery } from '../../shared/base/poll';
import { withTimeout } from '../../shared/base/timeout';
import { useValue } from '../../shared/base/use-value';
import { isDiskUrl, toDiskPath, withCacheBuster } from '../../shared/link/connection/address';

const LOOPBACK = /^http:\/\/(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])[:/]/;
const PRIVATE_NETWORK = /^https?:\/\/(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|[\w-]+(?:\.local)?[:/])/;
const SHARE_BY_IP = /^[\\/]*\d+\.\d+\.\d+\.\d+\//;
const PROBE = { everyMs: 5000, timeoutMs: 4000 };
const LOCAL_NETWORK_ADVICE =
  '. Depuis OBS 33, un fichier local ne peut plus interroger ce PC ni son réseau : ouvrez les pages par leur URL ou, pour un serveur Surtitre, donnez « server »';
const CORS_HEADER = 'l’en-tête Access-Control-Allow-Origin';

/** The hosts that this page has read before, which are therefore known to allow CORS. */
const readableOrigins = new Set<string>();
const getOrigin = (url: string) => url.split('/', 3).join('/');

/** Why a page at `pageUrl` can never read `url`, whatever its host does; `null` if it can. */
export function explainBlockedUrl(url: string, pageUrl: string): string | null {
  if (url.startsWith('file:') || (isDiskUrl(url) && !isDiskUrl(pageUrl))) {
    return 'un fichier du disque ne se lit que dans OBS, depuis une page ouverte en http://absolute/';
  }
  if (!/^https?:/.test(url)) return 'cette adresse est invalide';
  if (pageUrl.startsWith('https:') && url.startsWith('http:') && !LOOPBACK.test(url)) {
    return 'une adresse http: est bloquée sur une page https: ; donnez une adresse https:';
  }
  return null;
}

/** Why OBS may call a file of the disk missing though it is there; `null` if its path is not to blame. */
export function explainBadPath(url: string): string | null {
  const path = toDiskPath(url) ?? '';
  if (SHARE_BY_IP.test(path))
    return 'depuis OBS 32.1, un partage désigné par son adresse IP est refusé : donnez le nom du PC (\\\\REGIE\\partage), ou un lecteur réseau (Z:)';
  return path.includes('\u00a0')
    ? 'OBS ne lit pas un chemin qui contient une espace insécable : renommez ce dossier ou ce fichier'
    : null;
}

/** Whether a host answers with an HTTP error. A prefetch tells that even without CORS, and runs nothing. */
function answersWithError(url: string): Promise<boolean> {
  const link = document.createElement('link');
  return new Promise<boolean>((resolve) => {
    Object.assign(link, { rel: 'prefetch', href: withCacheBuster(url) });
    link.onload = () => resolve(false);
    link.onerror = () => resolve(true);
    setTimeout(resolve, PROBE.timeoutMs, false);
    document.head.append(link);
  }).finally(() => link.remove());
}

async function probeUnreachable(url: string): Promise<string> {
  const canFetch = (mode: RequestMode) =>
    withTimeout(async (signal) => {
      await (await fetch(url, { mode, signal, cache: 'no-store' })).body?.cancel();
      return true;
    }, PROBE.timeoutMs).catch(() => false);
  const [isAnswering, isReadable] = await Promise.all([canFetch('no-cors'), canFetch('cors')]);
  if (isReadable) return 'l’hôte répond, mais sa réponse est inutilisable';
  if (!isAnswering) {
    const mayBeBlocked = isDiskUrl(location.href) && (LOOPBACK.test(url) || PRIVATE_NETWORK.test(url));
    return `l’hôte ne répond pas (arrêté, injoignable ou adresse erronée)${mayBeBlocked ? LOCAL_NETWORK_ADVICE : ''}`;
  }
  if (!(await answersWithError(url)))
    return `l’hôte répond, mais refuse la lecture (CORS) : il doit envoyer ${CORS_HEADER}, 404 compris`;
  return readableOrigins.has(getOrigin(url))
    ? `l’hôte répond par une erreur dont il cache le code : une panne, une surcharge, ou un 404 sans ${CORS_HEADER}`
    : `l’hôte répond par une erreur dont il cache le code : une panne (503…), ou un fichier absent sur un site sans ${CORS_HEADER} (CORS)`;
}

/** Probes an address for as long as the value has subscribers. An empty address is not probed. */
const watchFailureReason = memoize((url: string) =>
  createValue<string | null>(null, (set) => {
    if (!url) return () => {};
    const stop = pollEvery(PROBE.everyMs, () => probeUnreachable(url), set);
    return () => {
      stop();
      set(null);
    };
  }),
);

/** Why `url` cannot be read, or `null`. The address is only probed while it is failing. */
export function useFailureReason(url: string | null, state: 'read' | 'failing' | 'pending'): string | null {
  if (url && state === 'read') readableOrigins.add(getOrigin(url));
  const blockedReason = url && explainBlockedUrl(url, location.href);
  const urlToProbe = url && state === 'failing' && !blockedReason ? url : '';
  const probedReason = useValue(watchFailureReason(urlToProbe));
  return blockedReason || probedReason;
}
