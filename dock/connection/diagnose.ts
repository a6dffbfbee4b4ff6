// Why an address cannot be read. A page sees a dead host, a CORS refusal and a hidden error as one failure.

import { createValue, memoize } from '../../shared/base/observable';
import { withTimeout } from '../../shared/base/timeout';
import { useValue } from '../../shared/base/use-value';
import { diskPath, isDiskUrl, stamped } from '../../shared/link/connection/address';

const LOOPBACK = /^http:\/\/(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])[:/]/;
const PRIVATE = /^https?:\/\/(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|[\w-]+(?:\.local)?[:/])/;
const SHARE_BY_IP = /^[\\/]*\d+\.\d+\.\d+\.\d+\//;
const PROBE = { everyMs: 5000, timeoutMs: 4000 };
const LOCAL_NETWORK =
  '. Depuis OBS 33, un fichier local ne peut plus interroger ce PC ni son réseau : ouvrez les pages par leur URL ou, pour un serveur Surtitre, donnez « server »';
const HEADER = 'l’en-tête Access-Control-Allow-Origin';

/** The hosts that have let this page read them. */
const readHosts = new Set<string>();
const hostOf = (url: string) => url.split('/', 3).join('/');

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

/** Why OBS may call a file of the disk missing though it is there; `null` if its path is not to blame. */
export function pathTrouble(url: string): string | null {
  const path = diskPath(url) ?? '';
  if (SHARE_BY_IP.test(path))
    return 'depuis OBS 32.1, un partage désigné par son adresse IP est refusé : donnez le nom du PC (\\\\REGIE\\partage), ou un lecteur réseau (Z:)';
  return path.includes('\u00a0')
    ? 'OBS ne lit pas un chemin qui contient une espace insécable : renommez ce dossier ou ce fichier'
    : null;
}

/** Whether a host answers with an error. A prefetch tells that much of any site, and runs nothing. */
function answersError(url: string): Promise<boolean> {
  const link = document.createElement('link');
  return new Promise<boolean>((resolve) => {
    Object.assign(link, { rel: 'prefetch', href: stamped(url) });
    link.onload = () => resolve(false);
    link.onerror = () => resolve(true);
    setTimeout(resolve, PROBE.timeoutMs, false);
    document.head.append(link);
  }).finally(() => link.remove());
}

async function unreachableReason(url: string): Promise<string> {
  const answers = (mode: RequestMode) =>
    withTimeout(async (signal) => {
      await (await fetch(url, { mode, signal, cache: 'no-store' })).body?.cancel();
      return true;
    }, PROBE.timeoutMs).catch(() => false);
  const [opaque, readable] = await Promise.all([answers('no-cors'), answers('cors')]);
  if (readable) return 'l’hôte répond, mais sa réponse est inutilisable';
  if (!opaque) {
    const mayBeBlocked = isDiskUrl(location.href) && (LOOPBACK.test(url) || PRIVATE.test(url));
    return `l’hôte ne répond pas (arrêté, injoignable ou adresse erronée)${mayBeBlocked ? LOCAL_NETWORK : ''}`;
  }
  if (!(await answersError(url)))
    return `l’hôte répond, mais refuse la lecture (CORS) : il doit envoyer ${HEADER}, 404 compris`;
  return readHosts.has(hostOf(url))
    ? `l’hôte répond par une erreur dont il cache le code : une panne, une surcharge, ou un 404 sans ${HEADER}`
    : `l’hôte répond par une erreur dont il cache le code : une panne (503…), ou un fichier absent sur un site sans ${HEADER} (CORS)`;
}

const reasonOf = memoize((url: string) =>
  createValue<string | null>(null, (set) => {
    if (!url) return () => {};
    let stopped = false;
    const probe = () => unreachableReason(url).then((reason) => stopped || set(reason));
    const timer = setInterval(probe, PROBE.everyMs);
    void probe();
    return () => {
      stopped = true;
      clearInterval(timer);
      set(null);
    };
  }),
);

/** The address is only probed while it is failing. */
export function useReason(url: string | null, state: 'read' | 'failing' | 'pending'): string | null {
  if (url && state === 'read') readHosts.add(hostOf(url));
  const failing = state === 'failing';
  const blocked = url && blockedReason(url, location.href);
  const probed = useValue(reasonOf(url && failing && !blocked ? url : ''));
  return blocked || probed;
}
