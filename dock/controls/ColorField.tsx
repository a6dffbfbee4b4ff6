import { colord } from 'colord';
import { useId, useState } from 'react';
import { HexColorPicker } from 'react-colorful';
import { isColor } from '../../shared/settings/css';
import { useTyping } from './use-typing';

interface Props {
  /** What the colour is of, as in « du texte ». */
  of: string;
  name: string;
  value: string;
  onChange(value: string): void;
}

function parseColor(typed: string): string | null {
  const text = typed.trim();
  const color = /^(?:[\da-f]{3}){1,2}$/i.test(text) ? `#${text}` : text;
  return isColor(color) ? color : null;
}

/** The picker is drawn in the page: OBS's docks do not reliably open the browser's own. */
export function ColorField({ of, name, value, onChange }: Props) {
  const id = useId();
  const [picking, setPicking] = useState(false);
  const typing = useTyping({ value, parse: parseColor, apply: onChange });
  return (
    <>
      <div className="row">
        <label htmlFor={id}>Couleur</label>
        <button
          type="button"
          className="swatch chequered"
          aria-label={`Nuancier ${of}`}
          aria-expanded={picking}
          onClick={() => setPicking(!picking)}
        >
          <span style={{ background: value }} />
        </button>
        <input id={id} type="text" name={name} aria-label={`Couleur ${of}`} {...typing} />
      </div>
      {typing['aria-invalid'] && (
        <p className="hint" data-tone="warning">
          Couleur attendue, par exemple #ffcc00.
        </p>
      )}
      {picking && <HexColorPicker color={colord(value).alpha(1).toHex()} onChange={onChange} />}
    </>
  );
}
