import { useState } from 'react';
import { describeError } from '../../../shared/base/failure';
import { useValue } from '../../../shared/base/use-value';
import { createServerClient } from '../../../shared/link/api/server-client';
import { listShownLanguages } from '../../../shared/show/take-back/make-clear';
import { formatCount, toSentenceEnd } from '../../base/wording';
import { Select } from '../../controls/Choice';
import { CopyField } from '../../controls/CopyField';
import { ignoreDoubleClick } from '../../controls/double-click';
import { Fold, Panel } from '../../controls/Panel';
import { useEditor, usePageState } from '../../state/context';
import { useLanguages } from '../../state/use-languages';
import { findReaderAddresses, type Obstacle } from './address';
import { Poster } from './Poster';
import { QrCode } from './QrCode';
import './audience.css';

const USE_SERVER = 'lancez « start-server.cmd », et ouvrez le dock dont il affiche le lien';

const OBSTACLES: Record<Obstacle, string> = {
  unknown: 'Le serveur n’a pas donné son adresse sur le réseau.',
  closed:
    'Ouvrez-leur un port : il ne sert que ce qui a été diffusé, aux téléphones du même réseau que ce PC.',
  noNetwork: 'Le port est ouvert, mais ce PC n’est sur aucun réseau.',
  otherTexts:
    'Ce dock lit d’autres textes que le serveur, et les téléphones n’auraient que ceux du serveur. Nommez les fichiers dans config.js, ou sous « Connexion ».',
  noServer: `Les téléphones ne peuvent pas lire les fichiers de ce PC. Il faut le serveur : ${USE_SERVER}.`,
  localTexts: `Les téléphones ne peuvent pas lire les textes de ce PC. Publiez-les sur un site, ou ${USE_SERVER}.`,
  browserStorage: `Les réglages restent sur ce PC : les téléphones ignoreraient « Masquer » et les mots masqués. Utilisez une API hébergée, ou ${USE_SERVER}.`,
  localFile:
    'Les téléphones ne peuvent pas ouvrir une page de ce PC. Copiez ce dossier et son config.js sur votre site, et ouvrez-y dock.html pour obtenir le QR code.',
};

/** The longest address that still makes a code which a phone can read. */
const MAX_QR_LENGTH = 1000;

function Address({ addresses }: { addresses: string[] }) {
  const [chosen, setChosen] = useState('');
  const [isEnlarged, setEnlarged] = useState(false);
  const getHost = (address: string) => new URL(address).host;
  const address = addresses.find((each) => getHost(each) === chosen) ?? addresses[0] ?? '';
  return (
    <>
      {addresses.length > 1 && (
        <Select
          name="network"
          label="Réseau"
          value={getHost(address)}
          options={addresses.map((each) => [getHost(each), getHost(each)])}
          onChange={setChosen}
        />
      )}
      {address.length <= MAX_QR_LENGTH && (
        <>
          <QrCode text={address} />
          <button type="button" onClick={() => setEnlarged(true)}>
            Agrandir, pour projeter ou imprimer
          </button>
        </>
      )}
      <CopyField label="Adresse pour le public" value={address} rows={2} />
      {isEnlarged && <Poster address={address} onClose={() => setEnlarged(false)} />}
    </>
  );
}

function PortButton({ isOpen }: { isOpen: boolean }) {
  const { services, ask, say } = useEditor();
  const { server, token } = services.connection;

  async function toggle() {
    const detail = <p>Les téléphones ne recevront plus rien.</p>;
    if (!server) return;
    if (isOpen && (await ask({ title: 'Fermer le port des téléphones ?', detail })) === null) return;
    await createServerClient(server, token)
      .setAudiencePort(!isOpen)
      .catch((error) => say(toSentenceEnd(describeError(error)), 'error'));
  }

  return (
    <button type="button" className={isOpen ? undefined : 'primary'} onClick={ignoreDoubleClick(toggle)}>
      {isOpen ? 'Fermer le port des téléphones' : 'Ouvrir aux téléphones'}
    </button>
  );
}

export function PhonesPanel() {
  const { services, page, tab, status, mirrors } = useEditor();
  const { onAir } = usePageState();
  const { audience } = useValue(status) ?? {};
  const { alsoListed } = mirrors[page];
  const alsoListedLang = useValue(alsoListed);
  const languageOptions = useLanguages().filter(
    ([lang]) => lang === alsoListedLang || !listShownLanguages(onAir).includes(lang),
  );
  const addresses = findReaderAddresses(services.connection, page, location.href, audience);
  const { server, api } = services.connection;
  const isReachable = typeof addresses !== 'string';

  return (
    <Panel title="Téléphones du public" id="telephones">
      {isReachable ? (
        tab === 'sorties' && <Address addresses={addresses} />
      ) : (
        <p className="hint">{OBSTACLES[addresses]}</p>
      )}
      {audience && audience.readers > 0 && (
        <p data-tone="good">{formatCount(audience.readers, 'lecteur connecté', 'lecteurs connectés')}</p>
      )}
      {audience && api === server && <PortButton isOpen={audience.ownAddresses !== undefined} />}
      {audience && audience.addresses.length > 0 && (
        <p className="hint" data-tone="warning">
          Le port principal est ouvert au réseau (--host). Quiconque s’y connecte peut lire les fichiers de
          texte non masqués, les lignes retirées, les mots masqués et les répliques à venir.
        </p>
      )}
      {isReachable && api !== server && (
        <p className="hint" data-tone="warning">
          Quiconque a cette adresse peut aussi lire les fichiers de texte, où rien n’est masqué, retiré ni
          retardé. Un téléphone qui arrive après « Afficher » y trouve ce qui s’est dit pendant « Masquer »,
          sauf après « Effacer ».
        </p>
      )}
      <Fold title="Relire une autre langue" note={alsoListedLang.toUpperCase()}>
        <Select
          name="alsoListed"
          label="Relire aussi"
          help="Une correction ne vaut que pour sa langue. Celle-ci s’ajoute à la liste de « Direct »."
          value={alsoListedLang}
          options={[['', 'Aucune autre langue'], ...languageOptions]}
          onChange={alsoListed.set}
        />
      </Fold>
    </Panel>
  );
}
