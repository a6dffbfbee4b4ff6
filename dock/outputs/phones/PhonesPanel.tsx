import { useState } from 'react';
import { useValue } from '../../../shared/base/use-value';
import { shownLanguages } from '../../../shared/show/take-back/clear';
import { count } from '../../base/wording';
import { Select } from '../../controls/Choice';
import { CopyField } from '../../controls/CopyField';
import { Fold, Panel } from '../../controls/Panel';
import { useEditor, useStored } from '../../state/context';
import { useLanguages } from '../../state/use-languages';
import { type Obstacle, readerAddresses } from './address';
import { Poster } from './Poster';
import { QrCode } from './QrCode';
import './audience.css';

const USE_SERVER = 'lancez « start-server.cmd --host 0.0.0.0 », et ouvrez le dock dont il affiche le lien';

const OBSTACLES: Record<Obstacle, string> = {
  unknown: 'Le serveur n’a pas donné son adresse sur le réseau.',
  loopback:
    'Les téléphones ne peuvent pas joindre ce serveur : il n’écoute que ce PC, ou ce PC n’est sur aucun réseau. Relancez-le avec « --host 0.0.0.0 », sur le même réseau qu’eux.',
  noServer: `Les téléphones ne peuvent pas lire les fichiers de ce PC. Il faut le serveur : ${USE_SERVER}.`,
  localTexts: `Les téléphones ne peuvent pas lire les textes de ce PC. Publiez-les sur un site, ou ${USE_SERVER}.`,
  browserStorage: `Les réglages restent sur ce PC : les téléphones ignoreraient « Masquer » et les mots masqués. Utilisez une API hébergée, ou ${USE_SERVER}.`,
  localFile:
    'Les téléphones ne peuvent pas ouvrir une page de ce PC. Copiez ce dossier et son config.js sur votre site, et ouvrez-y dock.html pour obtenir le QR code.',
};

/** The longest address that still makes a code which a phone can read. */
const QR_LENGTH = 1000;

function Address({ addresses }: { addresses: string[] }) {
  const [chosen, setChosen] = useState('');
  const [enlarged, setEnlarged] = useState(false);
  const hostOf = (address: string) => new URL(address).host;
  const address = addresses.find((each) => hostOf(each) === chosen) ?? addresses[0] ?? '';
  return (
    <>
      {addresses.length > 1 && (
        <Select
          name="network"
          label="Réseau"
          value={hostOf(address)}
          options={addresses.map((each) => [hostOf(each), hostOf(each)])}
          onChange={setChosen}
        />
      )}
      {address.length <= QR_LENGTH && (
        <>
          <QrCode text={address} />
          <button type="button" onClick={() => setEnlarged(true)}>
            Agrandir, pour projeter ou imprimer
          </button>
        </>
      )}
      <CopyField label="Adresse pour le public" value={address} rows={2} />
      {enlarged && <Poster address={address} onClose={() => setEnlarged(false)} />}
    </>
  );
}

export function PhonesPanel() {
  const { services, page, tab, status, mirrors } = useEditor();
  const { onAir } = useStored();
  const { audience } = useValue(status) ?? {};
  const { alsoListed } = mirrors[page];
  const listed = useValue(alsoListed);
  const others = useLanguages().filter(([lang]) => lang === listed || !shownLanguages(onAir).includes(lang));
  const addresses = readerAddresses(services.connection, page, location.href, audience?.addresses);
  const isReachable = typeof addresses !== 'string';

  return (
    <Panel title="Téléphones du public" id="telephones">
      {isReachable ? (
        tab === 'sorties' && <Address addresses={addresses} />
      ) : (
        <p className="hint">{OBSTACLES[addresses]}</p>
      )}
      {audience && audience.readers > 0 && (
        <p data-tone="good">{count(audience.readers, 'lecteur connecté', 'lecteurs connectés')}</p>
      )}
      {isReachable && (
        <p className="hint" data-tone="warning">
          Quiconque a cette adresse peut aussi lire les fichiers de texte, où rien n’est masqué, retiré ni
          retardé, et la conduite du serveur. Ce qui se dit pendant « Masquer » paraît à « Afficher », sauf
          après « Effacer ».
        </p>
      )}
      <Fold title="Relire une autre langue" note={listed.toUpperCase()}>
        <Select
          name="alsoListed"
          label="Relire aussi"
          help="Retirer ou corriger une ligne ne vaut que pour sa langue. Celle-ci s’ajoute à la liste de « Direct »."
          value={listed}
          options={[['', 'Aucune autre langue'], ...others]}
          onChange={alsoListed.set}
        />
      </Fold>
    </Panel>
  );
}
