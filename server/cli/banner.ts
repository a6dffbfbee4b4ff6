import { READER_FILE } from '../../shared/base/pages';
import { EVERY_NETWORK, findOwnAddress, listNetworkAddresses } from '../base/addresses';

interface ServerDetails {
  host: string;
  port: number;
  audiencePort: number | null;
  token: string | undefined;
  texts: { path: string; chosenBy: string };
  data: string;
  demo: boolean;
}

/** The links and the folders, as the server prints them when it starts. */
export function formatBanner({ host, port, audiencePort, token, texts, data, demo }: ServerDetails): string {
  const base = findOwnAddress(host, port);
  const dock = `dock.html${token ? `?token=${encodeURIComponent(token)}` : ''}`;
  const network = listNetworkAddresses(host, port);
  const phones = audiencePort === null ? [] : listNetworkAddresses(EVERY_NETWORK, audiencePort);
  // With no network yet, the port is still worth knowing.
  if (audiencePort !== null && phones.length === 0) phones.push(findOwnAddress(EVERY_NETWORK, audiencePort));

  const rows = [
    ['Accueil', base],
    ['Dock (réglages)', base + dock],
    ['Sous-titres, page 1', `${base}overlay1.html`],
    ['Sous-titres, page 2', `${base}overlay2.html`],
    ['Sous-titres de test', `${base}overlay-test.html`],
    ...network.filter((address) => address !== base).map((address) => ['Depuis un autre PC', address + dock]),
    ...phones.map((address) => ['Téléphones', address + READER_FILE]),
    [demo ? 'Textes de la démo' : 'Dossier des textes', texts.path],
    ['  choisi par', texts.chosenBy],
    ['Dossier des données', data],
  ];
  const table = rows.map(([label = '', value]) => `  ${label.padEnd(21)}${value}`);
  return ['Surtitre est prêt. Ctrl+C l’arrête.', '', ...table, ''].join('\n');
}
