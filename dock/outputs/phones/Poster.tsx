import { useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { isInsideObs } from '../../base/addresses';
import { QrCode } from './QrCode';

/** Shows the QR code and its address alone, to project or to print. */
export function Poster({ address, onClose }: { address: string; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return createPortal(
    <dialog className="poster" ref={dialog} aria-label="QR code" onClose={onClose}>
      <QrCode text={address} />
      <p>{address}</p>
      <form method="dialog">
        <button type="submit">Fermer</button>
        {!isInsideObs() && (
          <button type="button" onClick={() => print()}>
            Imprimer
          </button>
        )}
      </form>
    </dialog>,
    document.body,
  );
}
