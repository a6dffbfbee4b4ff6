// A field for one key of the connection, such as the folder of texts. It is locked if the URL or config.js sets the key.
import { useId } from 'react';
import { unquote } from '../../shared/link/connection/address';
import type { Key } from '../../shared/link/connection/keys';
import { useTyping } from '../controls/use-typing';
import { useSavedConnection } from '../state/use-saved-connection';

interface Props {
  name: Key | 'token';
  label: string;
  placeholder?: string;
  /** The field's tooltip. */
  help?: string;
  /** Why a text is refused, or `null` if it is fine. */
  check?(text: string): string | null;
  /** What the field shows instead of the key's saved value. */
  value?: string;
  note?: string;
  /** Stores the text, instead of saving it under `name`. */
  apply?(text: string): void;
}

/** The start of a web address, up to its host's name: `htt`, `www`, `https://exem`. */
const UNFINISHED_HOST = /^\W*(?:https?:?\/*[^/]*|w{1,3}|h|htt?)$/i;

export function KeyField({ name, label, placeholder, help, check, apply, note, ...props }: Props) {
  const id = useId();
  const { save, keyState } = useSavedConnection();
  const { fixed, value: savedValue = '' } = keyState(name);
  const value = props.value ?? savedValue;
  const typing = useTyping({
    value,
    parse: (text) => (text.trim() && check?.(unquote(text)) ? null : text.trim()),
    // Half a host's name must be neither contacted nor put on air.
    appliesOnPause: (text) => name === 'texts' && !UNFINISHED_HOST.test(text),
    apply: apply ?? ((text) => save({}, { [name]: text || undefined })),
  });
  // A locked value is checked too, since config.js may be wrong.
  const mayShowProblem = typing['aria-invalid'] || (fixed && !note);
  const problem = mayShowProblem && typing.value && check?.(unquote(typing.value));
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
