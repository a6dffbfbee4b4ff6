import { colord } from 'colord';
import { type MouseEvent, useId, useRef, useState } from 'react';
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
const START_OF_LONGER_COLOR =
  /^\s*(?:#?[\da-f]{3,4}|aqua|blue|gold|green|lavender|lime|olive|orange|white|yellow)$/i;

/** `#ff00` is a valid colour, but an invisible one: it is more likely `#ff0000` left unfinished. */
const FOUR_DIGIT_HEX = /^\s*#[\da-f]{4}$/i;

/** The picker's height, plus that of a message at the dock's foot. With less room below, it opens above. */
const PICKER_ROOM_PX = 200;

function parseColor(typed: string): string | null {
  const text = typed.trim();
  const color = /^(?:[\da-f]{3}){1,2}$/i.test(text) ? `#${text}` : text;
  return isColor(color) ? color : null;
}

/** The picker is drawn in the page, since OBS's docks do not reliably open the browser's own. */
export function ColorField({ of, name, value, onChange }: Props) {
  const id = useId();
  const field = useRef<HTMLDivElement>(null);
  const [pickerSide, setPickerSide] = useState<'above' | 'below' | null>(null);
  const isPicking = pickerSide !== null;
  const typing = useTyping({
    value,
    parse: parseColor,
    appliesOnPause: (text) => !START_OF_LONGER_COLOR.test(text),
    appliesOnBlur: (text) => !FOUR_DIGIT_HEX.test(text),
    apply: onChange,
  });

  useDismiss(field, isPicking, () => setPickerSide(null));

  function togglePicker({ currentTarget }: MouseEvent) {
    if (isPicking) return setPickerSide(null);
    const roomBelow = innerHeight - currentTarget.getBoundingClientRect().bottom;
    setPickerSide(roomBelow < PICKER_ROOM_PX ? 'above' : 'below');
  }

  const awaitsEnter =
    typing.value !== value && START_OF_LONGER_COLOR.test(typing.value) && parseColor(typing.value) !== value;
  return (
    <div className="color-field" ref={field}>
      <div className="row">
        <label htmlFor={id}>Couleur</label>
        <button
          type="button"
          className="swatch chequered"
          aria-label={`Nuancier ${of}`}
          aria-expanded={isPicking}
          onClick={togglePicker}
        >
          <span style={{ background: value }} />
        </button>
        <input id={id} type="text" name={name} aria-label={`Couleur ${of}`} {...typing} />
      </div>
      {(typing['aria-invalid'] || awaitsEnter) && (
        <p className="hint floating" data-tone="warning">
          {awaitsEnter ? 'Entrée applique cette couleur.' : 'Couleur attendue, par exemple #ffcc00.'}
        </p>
      )}
      {isPicking && (
        <div className="picker floating" data-side={pickerSide}>
          <HexColorPicker color={colord(value).alpha(1).toHex()} onChange={onChange} />
        </div>
      )}
    </div>
  );
}
