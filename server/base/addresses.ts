import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

export const EVERY_NETWORK = '0.0.0.0';
const WILDCARD_HOSTS = [EVERY_NETWORK, '::'];

export function isLoopback(address: string): boolean {
  return address === 'localhost' || address === '::1' || /^(?:::ffff:)?127\.\d+\.\d+\.\d+$/.test(address);
}

const toBaseUrl = (address: string, port: number) =>
  `http://${isIPv6(address) ? `[${address}]` : address}:${port}/`;

/** The server's address for this PC. */
export const findOwnAddress = (host: string, port: number) =>
  toBaseUrl(WILDCARD_HOSTS.includes(host) ? '127.0.0.1' : host, port);

/** The server's addresses for other machines. */
export function listNetworkAddresses(host: string, port: number): string[] {
  if (!WILDCARD_HOSTS.includes(host)) return isLoopback(host) ? [] : [toBaseUrl(host, port)];
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, address }) => family === 'IPv4' && !isLoopback(address))
    .map(({ address }) => toBaseUrl(address, port));
}
