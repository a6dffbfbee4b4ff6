import { useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { insideObs } from '../../base/addresses';
import { QrCode } from './QrCode';

/** The code and its address, alone on the screen or on the paper. */
export function Poster({ address, onClose }: { address: string; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return createPortal(
    <dialog className="poster" ref={dialog} aria-label="QR code" onClose={onClose}>
      <QrCode text={address} />
      <p>{address}</p>
      <form method="dialog">
        <button type="submit">Fermer</button>
        {!insideObs() && (
          <button type="button" onClick={() => print()}>
            Imprimer
          </button>
        )}
      </form>
    </dialog>,
    document.body,
  );
}
