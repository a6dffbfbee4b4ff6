// Who may talk to the server, and who may write.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { CAPTIONER_PATH } from '../../shared/link/push/protocol';
import { isLoopback } from '../base/addresses';

/** The origin that OBS gives to a page that it loads from a local file. */
const OBS_ORIGIN = 'http://absolute';

export interface AccessRules {
  token: string | undefined;
  /** `--no-token`: other machines write without one. */
  openWrites: boolean;
  allowedOrigins: string[];
}

const parseUrl = (url: string) => (URL.canParse(url) ? new URL(url) : null);

export function splitUrl({ url = '' }: IncomingMessage) {
  const [path = '', query] = url.split(/\?(.*)/);
  return { path, query: new URLSearchParams(query) };
}

/** A foreign name that resolves to this machine is how a web page would get round the origin rule. */
export function findHostRefusal(
  { headers }: IncomingMessage,
  { allowedOrigins }: AccessRules,
): string | null {
  // The header holds `[::1]:4580` or `regie.local:4580`, with or without the port.
  const match = /^(?:\[([\da-f:.]+)\]|([\w.-]+?))\.?(?::\d+)?$/i.exec(headers.host ?? '');
  const host = (match?.[1] ?? match?.[2] ?? '').toLowerCase();
  const machine = hostname().toLowerCase();
  const shortName = machine.replace(/\..*/, '');
  const knownNames = [
    'localhost',
    machine,
    shortName,
    `${shortName}.local`,
    ...allowedOrigins.map((url) => parseUrl(url)?.hostname),
  ];
  if (isIP(host) || knownNames.includes(host)) return null;
  return `Le nom d’hôte « ${headers.host ?? ''} » est refusé : utilisez l’adresse IP du serveur, ou --allow-origin.`;
}

/** A captioner's software takes an address and nothing else, so there alone the token may be in the query. */
function findToken(request: IncomingMessage): string | undefined {
  const { path, query } = splitUrl(request);
  const inQuery = path === `/${CAPTIONER_PATH}` ? query.get('token') : null;
  return inQuery ?? /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

function isToken(given: string | undefined, token: string | undefined): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return token !== undefined && given !== undefined && timingSafeEqual(digest(given), digest(token));
}

/** Why a request may not write; `null` if it may. */
export function findWriteRefusal(request: IncomingMessage, rules: AccessRules): string | null {
  const given = findToken(request);
  if (isToken(given, rules.token)) return null;
  if (!rules.openWrites && !isLoopback(request.socket.remoteAddress ?? '')) {
    if (given) return 'Écriture refusée : ce jeton n’est pas celui que le serveur affiche au démarrage.';
    return 'Écriture refusée : depuis une autre machine, il faut le jeton que le serveur affiche au démarrage.';
  }
  const { origin, host } = request.headers;
  if (origin === undefined || origin === OBS_ORIGIN || rules.allowedOrigins.includes(origin)) return null;
  if (origin === parseUrl(`http://${host}`)?.origin) return null;
  return `Écriture refusée depuis l’origine « ${origin} » : utilisez le dock du serveur, son jeton ou --allow-origin.`;
}
