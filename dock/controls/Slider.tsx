import { type CSSProperties, type ReactNode, useId, useState } from 'react';

interface Props {
  label: string;
  name: string;
  /** The tooltip. */
  help?: string;
  range: { min: number; max: number; step: number };
  value: number;
  /** The value as the operator reads it. */
  shown: string;
  onChange(value: number): void;
  /** What stands beside the slider instead of `shown`. */
  children?: ReactNode;
}

export function Slider({ label, name, help, range, value, shown, onChange, children }: Props) {
  const id = useId();
  /** Where the operator is holding the thumb: a change from elsewhere must not move it. */
  const [dragValue, setDragValue] = useState<number | null>(null);
  const position = dragValue ?? value;
  const filledPercent = (100 * (position - range.min)) / (range.max - range.min);
  const endDrag = () => setDragValue(null);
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
        style={{ '--filled': `${filledPercent}%` } as CSSProperties}
        onPointerDown={() => setDragValue(value)}
        onPointerUp={endDrag}
        onPointerCancel={endDrag}
        onBlur={endDrag}
        onChange={({ target }) => {
          if (dragValue !== null) setDragValue(target.valueAsNumber);
          onChange(target.valueAsNumber);
        }}
      />
      {children ?? <span className="value">{shown}</span>}
    </div>
  );
}
