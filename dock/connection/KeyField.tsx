import { useId } from 'react';
import { unquote } from '../../shared/connection/address';
import type { Key } from '../../shared/connection/keys';
import { useTyping } from '../controls/use-typing';
import { useSaved } from '../state/use-saved';

/** `"C:\Direct"` in a script loses its backslash, and `\t` becomes a tab. */
const LOST_BACKSLASHES = /^[a-z]:[^\\/]|\p{Cc}/iu;

interface Props {
  name: Key | 'token';
  label: string;
  placeholder?: string;
  /** Why a text is refused, or `null` if it is fine. */
  check?(text: string): string | null;
  /** Stores the text where a plain key will not do. */
  apply?(text: string): void;
}

export function KeyField({ name, label, placeholder, check, apply }: Props) {
  const id = useId();
  const { save, keyState } = useSaved();
  const { fixed, value = '' } = keyState(name);
  const typing = useTyping({
    value,
    parse: (text) => (text.trim() && check?.(unquote(text)) ? null : text.trim()),
    // Half a host's name must be neither contacted nor put on air.
    appliesOnPause: (text) => name === 'texts' && !/^\W*https?:\/*[^/]*$/i.test(text),
    apply: apply ?? ((text) => save({}, { [name]: text || undefined })),
  });
  const mangled = fixed && LOST_BACKSLASHES.test(value);
  const problem = typing['aria-invalid'] && check?.(unquote(typing.value));
  return (
    <div className="field">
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
      <p id={`${id}note`} className="hint" data-tone={problem || mangled ? 'error' : undefined}>
        {problem || fixed}
        {mangled && ' Ce chemin a perdu ses barres obliques inverses : voyez config.example.js.'}
      </p>
    </div>
  );
}
