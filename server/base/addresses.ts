import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

export const EVERY_NETWORK = '0.0.0.0';
const EVERYWHERE = [EVERY_NETWORK, '::'];

export function isLoopback(address: string): boolean {
  return address === 'localhost' || address === '::1' || /^(?:::ffff:)?127\.\d+\.\d+\.\d+$/.test(address);
}

const baseOf = (address: string, port: number) =>
  `http://${isIPv6(address) ? `[${address}]` : address}:${port}/`;

/** The server's address for this PC. */
export const ownAddress = (host: string, port: number) =>
  baseOf(EVERYWHERE.includes(host) ? '127.0.0.1' : host, port);

/** Its addresses for other machines. */
export function networkAddresses(host: string, port: number): string[] {
  if (!EVERYWHERE.includes(host)) return isLoopback(host) ? [] : [baseOf(host, port)];
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, address }) => family === 'IPv4' && !isLoopback(address))
    .map(({ address }) => baseOf(address, port));
}
