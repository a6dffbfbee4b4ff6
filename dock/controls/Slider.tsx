import { type CSSProperties, type ReactNode, useId, useState } from 'react';

interface Props {
  label: string;
  name: string;
  /** Its tooltip. */
  help?: string;
  range: { min: number; max: number; step: number };
  value: number;
  /** The value as the operator reads it. */
  shown: string;
  onChange(value: number): void;
  /** Stands beside the slider in place of `shown`. */
  children?: ReactNode;
}

export function Slider({ label, name, help, range, value, shown, onChange, children }: Props) {
  const id = useId();
  /** Where the operator is holding the thumb: a change from elsewhere must not move it. */
  const [held, setHeld] = useState<number | null>(null);
  const position = held ?? value;
  const filled = (100 * (position - range.min)) / (range.max - range.min);
  const release = () => setHeld(null);
  return (
    <div className="row" title={help}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="range"
        name={name}
        {...range}
        value={position}
        aria-valuetext={shown}
        style={{ '--filled': `${filled}%` } as CSSProperties}
        onPointerDown={() => setHeld(value)}
        onPointerUp={release}
        onPointerCancel={release}
        onBlur={release}
        onChange={({ target }) => {
          if (held !== null) setHeld(target.valueAsNumber);
          onChange(target.valueAsNumber);
        }}
      />
      {children ?? <span className="value">{shown}</span>}
    </div>
  );
}
