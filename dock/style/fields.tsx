// The controls of the specification's fields, each tied to its field by name.
import type { ReactNode } from 'react';
import * as v from 'valibot';
import { RANGES, STYLE_FIELDS, type Style } from '../../shared/settings/schema';
import { formatDecimal } from '../base/wording';
import { Checkbox, Select } from '../controls/Choice';
import { ColorField } from '../controls/ColorField';
import { Slider } from '../controls/Slider';
import { useTyping } from '../controls/use-typing';
import { useEditor } from '../state/context';

/** The names of the style's fields that hold this type. */
type FieldName<Type> = { [Name in keyof Style]: Style[Name] extends Type ? Name : never }[keyof Style];
type RangedName = keyof typeof RANGES;

export function StyleCheckbox({ name, label }: { name: FieldName<boolean>; label: string }) {
  const { settings, edit } = useEditor();
  return (
    <Checkbox
      name={name}
      label={label}
      checked={settings[name]}
      onChange={(value) => edit({ [name]: value })}
    />
  );
}

interface StyleSelectProps {
  name: FieldName<string>;
  label: string;
  options: [string, string][];
  children?: ReactNode;
}

export function StyleSelect({ name, ...props }: StyleSelectProps) {
  const { settings, edit } = useEditor();
  return (
    <Select name={name} {...props} value={settings[name]} onChange={(value) => edit({ [name]: value })} />
  );
}

export function StyleColor({ name, of }: { name: FieldName<string>; of: string }) {
  const { settings, edit } = useEditor();
  return (
    <ColorField
      name={name}
      of={of}
      value={settings[name]}
      onChange={(value) => edit({ [name]: value }, { control: name })}
    />
  );
}

export function StyleSlider({ name, label }: { name: FieldName<number> & RangedName; label: string }) {
  const { settings, edit } = useEditor();
  const value = settings[name];
  return (
    <Slider
      name={name}
      label={label}
      range={RANGES[name]}
      value={value}
      shown={name === 'strokeWidth' ? `${formatDecimal(value)} px` : `${Math.round(value * 100)} %`}
      onChange={(amount) => edit({ [name]: amount }, { control: name })}
    />
  );
}

/** Where a length in any unit puts a slider in % or vw, reckoned on a page 1,920 px wide. */
function findSliderPosition(length: string): number {
  const amount = Number.parseFloat(length) || 0;
  return /px$/i.test(length) ? amount / 19.2 : amount;
}

interface StyleLengthProps {
  name: FieldName<string> & RangedName;
  label: string;
  unit: '%' | 'vw';
}

const BARE_NUMBER = /^[\d\s.,]*$/;
/** A font size with no unit is taken as pixels above this: `54` means `54px`. */
const LARGEST_SIZE_VW = 15;

function parseLength(name: StyleLengthProps['name'], typed: string): string | null {
  // A French typist writes « 62,5 % » for `62.5%`.
  const text = typed.replace(/^\s*(\d+),(\d)/, '$1.$2').replace(/(\d)\s+(\D+)$/, '$1$2');
  const isPixels = name === 'fontSize' && Number(text) > LARGEST_SIZE_VW;
  const result = v.safeParse(STYLE_FIELDS[name], isPixels ? `${Number(text)}px` : text);
  return result.success ? result.output : null;
}

/** A bare `6` is most likely on its way to `60%`, and a font size of `5` to `54px`. */
function looksComplete(name: StyleLengthProps['name'], text: string): boolean {
  if (!BARE_NUMBER.test(text)) return true;
  const { min, max } = RANGES[name];
  return name !== 'fontSize' && Number(text) >= min && Number(text) <= max;
}

export function StyleLength({ name, label, unit }: StyleLengthProps) {
  const { settings, edit } = useEditor();
  const value = settings[name];
  const typing = useTyping({
    value,
    parse: (text) => parseLength(name, text),
    appliesOnPause: (text) => looksComplete(name, text),
    apply: (length) => edit({ [name]: length }),
  });
  return (
    <>
      <Slider
        name={name}
        label={label}
        range={RANGES[name]}
        value={findSliderPosition(value)}
        shown={value}
        onChange={(amount) => edit({ [name]: `${amount}${unit}` }, { control: name })}
      >
        <input type="text" className="value" name={name} aria-label={`${label}, valeur libre`} {...typing} />
      </Slider>
      {typing['aria-invalid'] && (
        <p className="hint" data-tone="warning">
          Longueur attendue, par exemple {name === 'fontSize' ? '6vw ou 70px' : `60${unit} ou 1200px`}.
        </p>
      )}
    </>
  );
}
