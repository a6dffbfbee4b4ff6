import { type KeyboardEvent, type ReactNode, useId } from 'react';

interface SelectProps {
  label: string;
  name?: string;
  /** The tooltip. */
  help?: string;
  value: string;
  /** Values and their labels. */
  options: [string, string][];
  onChange(value: string): void;
  onKeyDown?(event: KeyboardEvent): void;
  /** What stands beside the select, such as a button. */
  children?: ReactNode;
}

/** A stored value that is not among the options is listed too, so that it shows and stays. */
export function Select({ label, name, help, value, options, onChange, onKeyDown, children }: SelectProps) {
  const id = useId();
  const allOptions = options.some(([option]) => option === value) ? options : [...options, [value, value]];
  return (
    <div className="row" title={help}>
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        name={name}
        value={value}
        onKeyDown={onKeyDown}
        onChange={({ target }) => onChange(target.value)}
      >
        {allOptions.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
      {children}
    </div>
  );
}

interface CheckboxProps {
  label: string;
  name: string;
  help?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, name, help, checked, onChange }: CheckboxProps) {
  return (
    <label className="check" title={help}>
      <input
        type="checkbox"
        name={name}
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {label}
    </label>
  );
}
