import { READER_FILE } from '../../shared/base/pages';
import { networkAddresses, ownAddress } from '../base/addresses';

interface Running {
  host: string;
  port: number;
  token: string | undefined;
  texts: { path: string; chosenBy: string };
  data: string;
  demo: boolean;
}

/** The links and the folders, as the server prints them when it starts. */
export function banner({ host, port, token, texts, data, demo }: Running): string {
  const base = ownAddress(host, port);
  const dock = `dock.html${token ? `?token=${encodeURIComponent(token)}` : ''}`;
  const network = networkAddresses(host, port);

  const rows = [
    ['Accueil', base],
    ['Dock (réglages)', base + dock],
    ['Sous-titres, page 1', `${base}overlay1.html`],
    ['Sous-titres, page 2', `${base}overlay2.html`],
    ['Sous-titres de test', `${base}overlay-test.html`],
    ...network.filter((address) => address !== base).map((address) => ['Depuis un autre PC', address + dock]),
    ...network.map((address) => ['Téléphones', address + READER_FILE]),
    [demo ? 'Textes de la démo' : 'Dossier des textes', texts.path],
    ['  choisi par', texts.chosenBy],
    ['Dossier des données', data],
  ];
  const table = rows.map(([label = '', value]) => `  ${label.padEnd(21)}${value}`);
  return ['Surtitre est prêt. Ctrl+C l’arrête.', '', ...table, ''].join('\n');
}
