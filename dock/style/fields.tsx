// The controls of the specification's fields, each tied to its field by name.
import type { ReactNode } from 'react';
import * as v from 'valibot';
import { RANGES, STYLE_FIELDS, type Style } from '../../shared/settings/schema';
import { decimal } from '../base/wording';
import { Checkbox, Select } from '../controls/Choice';
import { ColorField } from '../controls/ColorField';
import { Slider } from '../controls/Slider';
import { useTyping } from '../controls/use-typing';
import { useEditor } from '../state/context';

type Named<Type> = { [Name in keyof Style]: Style[Name] extends Type ? Name : never }[keyof Style];
type Ranged = keyof typeof RANGES;

export function Flag({ name, label }: { name: Named<boolean>; label: string }) {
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

interface PickProps {
  name: Named<string>;
  label: string;
  options: [string, string][];
  children?: ReactNode;
}

export function Pick({ name, ...props }: PickProps) {
  const { settings, edit } = useEditor();
  return (
    <Select name={name} {...props} value={settings[name]} onChange={(value) => edit({ [name]: value })} />
  );
}

export function Color({ name, of }: { name: Named<string>; of: string }) {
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

export function Amount({ name, label }: { name: Named<number> & Ranged; label: string }) {
  const { settings, edit } = useEditor();
  const value = settings[name];
  return (
    <Slider
      name={name}
      label={label}
      range={RANGES[name]}
      value={value}
      shown={name === 'strokeWidth' ? `${decimal(value)} px` : `${Math.round(value * 100)} %`}
      onChange={(amount) => edit({ [name]: amount }, { control: name })}
    />
  );
}

/** Where a length in any unit puts a slider in % or vw, reckoned on a page 1,920 px wide. */
function sliderPosition(length: string): number {
  const amount = Number.parseFloat(length) || 0;
  return /px$/i.test(length) ? amount / 19.2 : amount;
}

interface LengthProps {
  name: Named<string> & Ranged;
  label: string;
  unit: '%' | 'vw';
}

const BARE_NUMBER = /^[\d\s.,]*$/;
/** A bare size above this is in pixels. */
const LARGEST_SIZE_VW = 15;

function parseLength(name: LengthProps['name'], typed: string): string | null {
  // As French typists write it: « 62,5 % ».
  const text = typed.replace(/^\s*(\d+),(\d)/, '$1.$2').replace(/(\d)\s+(\D+)$/, '$1$2');
  const isPixels = name === 'fontSize' && Number(text) > LARGEST_SIZE_VW;
  const result = v.safeParse(STYLE_FIELDS[name], isPixels ? `${Number(text)}px` : text);
  return result.success ? result.output : null;
}

export function Length({ name, label, unit }: LengthProps) {
  const { settings, edit } = useEditor();
  const value = settings[name];
  const range = RANGES[name];
  const typing = useTyping({
    value,
    parse: (text) => parseLength(name, text),
    // A bare `6` is most likely on its way to `60%`, and a size of `5` to `54px`.
    appliesOnPause: (text) =>
      !BARE_NUMBER.test(text) ||
      (name !== 'fontSize' && Number(text) >= range.min && Number(text) <= range.max),
    apply: (length) => edit({ [name]: length }),
  });
  return (
    <>
      <Slider
        name={name}
        label={label}
        range={range}
        value={sliderPosition(value)}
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
