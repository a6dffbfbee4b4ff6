import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

interface Running {
  host: string;
  port: number;
  token: string | undefined;
  texts: { path: string; chosenBy: string };
  data: string;
  demo: boolean;
}

const EVERYWHERE = ['0.0.0.0', '::'];

/** The links and the folders, as the server prints them when it starts. */
export function banner({ host, port, token, texts, data, demo }: Running): string {
  const baseOf = (address: string) => `http://${isIPv6(address) ? `[${address}]` : address}:${port}/`;
  const everywhere = EVERYWHERE.includes(host);
  const base = baseOf(everywhere ? '127.0.0.1' : host);
  const dock = `dock.html${token ? `?token=${encodeURIComponent(token)}` : ''}`;
  const network = Object.values(everywhere ? networkInterfaces() : {})
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal);

  const rows = [
    ['Accueil', base],
    ['Dock (réglages)', base + dock],
    ['Sous-titres, page 1', `${base}overlay1.html`],
    ['Sous-titres, page 2', `${base}overlay2.html`],
    ['Sous-titres de test', `${base}overlay-test.html`],
    ...network.map(({ address }) => ['Depuis un autre PC', baseOf(address) + dock]),
    [demo ? 'Textes de la démo' : 'Dossier des textes', texts.path],
    ['  choisi par', texts.chosenBy],
    ['Dossier des données', data],
  ];
  const table = rows.map(([label = '', value]) => `  ${label.padEnd(21)}${value}`);
  return ['Surtitre est prêt. Ctrl+C l’arrête.', '', ...table, ''].join('\n');
}
