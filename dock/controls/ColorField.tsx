import { colord } from 'colord';
import { useId, useRef, useState } from 'react';
import { HexColorPicker } from 'react-colorful';
import { isColor } from '../../shared/settings/css';
import { useDismiss } from './use-dismiss';
import { useTyping } from './use-typing';

interface Props {
  /** What the colour is of, as in « du texte ». */
  of: string;
  name: string;
  value: string;
  onChange(value: string): void;
}

/** Colours that are the start of another: `#ff0` and `#ff00` on the way to `#ff0000`, `green` to `greenyellow`. */
const MAY_GO_ON = /^\s*(?:#?[\da-f]{3,4}|aqua|blue|gold|green|lavender|lime|olive|orange|white|yellow)$/i;

/** Its height, and that of a message at the dock's foot. */
const PICKER_ROOM_PX = 200;

function parseColor(typed: string): string | null {
  const text = typed.trim();
  const color = /^(?:[\da-f]{3}){1,2}$/i.test(text) ? `#${text}` : text;
  return isColor(color) ? color : null;
}

/** The picker is drawn in the page, since OBS's docks do not reliably open the browser's own. It moves nothing. */
export function ColorField({ of, name, value, onChange }: Props) {
  const id = useId();
  const field = useRef<HTMLDivElement>(null);
  const [picking, setPicking] = useState<'above' | 'below' | false>(false);
  const typing = useTyping({
    value,
    parse: parseColor,
    appliesOnPause: (text) => !MAY_GO_ON.test(text),
    appliesOnBlur: (text) => !/^\s*#[\da-f]{4}$/i.test(text),
    apply: (color) => onChange(color),
  });

  useDismiss(field, picking !== false, () => setPicking(false));

  const waits = typing.value !== value && MAY_GO_ON.test(typing.value) && parseColor(typing.value) !== value;
  return (
    <div className="color-field" ref={field}>
      <div className="row">
        <label htmlFor={id}>Couleur</label>
        <button
          type="button"
          className="swatch chequered"
          aria-label={`Nuancier ${of}`}
          aria-expanded={picking !== false}
          onClick={({ currentTarget }) => {
            const room = innerHeight - currentTarget.getBoundingClientRect().bottom;
            setPicking(!picking && (room < PICKER_ROOM_PX ? 'above' : 'below'));
          }}
        >
          <span style={{ background: value }} />
        </button>
        <input id={id} type="text" name={name} aria-label={`Couleur ${of}`} {...typing} />
      </div>
      {(typing['aria-invalid'] || waits) && (
        <p className="hint floating" data-tone="warning">
          {waits ? 'Entrée applique cette couleur.' : 'Couleur attendue, par exemple #ffcc00.'}
        </p>
      )}
      {picking && (
        <div className="picker floating" data-side={picking}>
          <HexColorPicker color={colord(value).alpha(1).toHex()} onChange={onChange} />
        </div>
      )}
    </div>
  );
}
