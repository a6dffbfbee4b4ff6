import { useId } from 'react';
import { unquote } from '../../shared/link/connection/address';
import type { Key } from '../../shared/link/connection/keys';
import { useTyping } from '../controls/use-typing';
import { useSaved } from '../state/use-saved';

interface Props {
  name: Key | 'token';
  label: string;
  placeholder?: string;
  /** Its tooltip. */
  help?: string;
  /** Why a text is refused, or `null` if it is fine. */
  check?(text: string): string | null;
  /** What it shows, where that is not the key's own value. */
  value?: string;
  note?: string;
  /** Stores the text where a plain key will not do. */
  apply?(text: string): void;
}

export function KeyField({ name, label, placeholder, help, check, apply, note, ...props }: Props) {
  const id = useId();
  const { save, keyState } = useSaved();
  const { fixed, value: own = '' } = keyState(name);
  const value = props.value ?? own;
  const typing = useTyping({
    value,
    parse: (text) => (text.trim() && check?.(unquote(text)) ? null : text.trim()),
    // Half a host's name must be neither contacted nor put on air.
    appliesOnPause: (text) => name === 'texts' && !/^\W*(?:https?:?\/*[^/]*|w{1,3}|h|htt?)$/i.test(text),
    apply: apply ?? ((text) => save({}, { [name]: text || undefined })),
  });
  const problem =
    (typing['aria-invalid'] || (fixed && !note)) && typing.value && check?.(unquote(typing.value));
  return (
    <div className="field" title={help}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type={name === 'token' ? 'password' : 'text'}
        name={name}
        placeholder={placeholder}
        disabled={fixed !== null}
        aria-describedby={`${id}note`}
        {...typing}
      />
      <p id={`${id}note`} className="hint" data-tone={problem ? 'error' : undefined}>
        {[note ?? fixed, problem].filter(Boolean).join(' ')}
      </p>
    </div>
  );
}
