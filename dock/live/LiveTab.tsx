import { CornerDownLeft } from 'lucide-react';
import { type FormEvent, type ReactNode, useRef } from 'react';
import * as v from 'valibot';
import { LIMITS } from '../../shared/base/limits';
import { COMMANDS } from '../../shared/show/commands/commands';
import { formatDecimal } from '../base/wording';
import { Select } from '../controls/Choice';
import { IconButton } from '../controls/IconButton';
import { useSessionValue } from '../controls/use-session-value';
import { useEditor } from '../state/context';
import { useLanguages } from '../state/use-languages';
import { LineList } from './lines/LineList';
import { TypingForm } from './typing/TypingForm';
import './live.css';

const ADVISED_DELAY_S = 10;
/** Short delays go by half seconds, to match a video that is itself a little late. */
const DELAYS = Array.from({ length: 2 * LIMITS.delaySeconds + 1 }, (_, halves) => halves / 2)
  .filter((seconds) => seconds < ADVISED_DELAY_S || Number.isInteger(seconds))
  .map((seconds): [string, string] => [String(seconds), `${formatDecimal(seconds)} s`]);

function MessageForm() {
  const { run, say } = useEditor();
  const [text, setText] = useSessionValue('message', v.string(), '');
  const field = useRef<HTMLInputElement>(null);

  /** The text is left selected, so that the next message takes its place. */
  function showMessage(event: FormEvent) {
    event.preventDefault();
    field.current?.focus();
    field.current?.select();
    if (text.trim()) void run(COMMANDS.message(text));
    else say('Écrivez d’abord le message.', 'warning');
  }

  return (
    <form className="row" onSubmit={showMessage}>
      <input
        ref={field}
        type="text"
        name="show.message"
        aria-label="Message"
        placeholder="Message"
        autoComplete="off"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <IconButton type="submit" className="" icon={CornerDownLeft} label="Afficher le message" />
    </form>
  );
}

/** The `children` are messages, which take their room from the end of the list. */
export function LiveTab({ children }: { children: ReactNode }) {
  const { services, tab, loaded, settings, edit } = useEditor();
  const { delay = 0 } = settings.show;
  const { lagMs } = services.store;
  return (
    <div className="fill">
      <LineList />
      {children}
      {services.connection.server && <TypingForm server={services.connection.server} />}
      {lagMs > 0 && delay < ADVISED_DELAY_S && (
        <p className="hint">
          Les commandes mettent jusqu’à 5 s à agir. Pour retenir une ligne, réglez un retard de{' '}
          {ADVISED_DELAY_S} s.
        </p>
      )}
      <fieldset className="live-choices" disabled={!loaded}>
        <Select
          // Automation finds a control by its name, which must be unique, and « Style » has this one too.
          name={tab === 'style' ? undefined : 'currentLang'}
          label="Langue"
          options={useLanguages()}
          value={settings.currentLang}
          onChange={(currentLang) => edit({ currentLang })}
        />
        <Select
          name="show.delay"
          label="Retard"
          help="Pour relire les lignes avant leur passage, ou suivre une vidéo retardée"
          options={DELAYS}
          value={String(delay)}
          onChange={(seconds) => edit({ show: { delay: Number(seconds) } })}
        />
      </fieldset>
      <MessageForm />
    </div>
  );
}
