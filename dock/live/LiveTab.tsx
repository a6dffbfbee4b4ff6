import { CornerDownLeft } from 'lucide-react';
import { type FormEvent, useRef } from 'react';
import { LIMITS } from '../../shared/base/limits';
import { COMMANDS } from '../../shared/show/commands/commands';
import { decimal } from '../base/wording';
import { Select } from '../controls/Choice';
import { IconButton } from '../controls/IconButton';
import { useEditor } from '../state/context';
import { useLanguages } from '../state/use-languages';
import { LineList } from './lines/LineList';
import './live.css';

const ADVISED_DELAY_S = 10;
/** Half seconds serve to follow a video that is itself a little late. */
const DELAYS = Array.from({ length: 2 * LIMITS.delaySeconds + 1 }, (_, halves) => halves / 2)
  .filter((seconds) => seconds < ADVISED_DELAY_S || Number.isInteger(seconds))
  .map((seconds): [string, string] => [String(seconds), `${decimal(seconds)} s`]);

function MessageForm() {
  const { run, say } = useEditor();
  const field = useRef<HTMLInputElement>(null);

  /** The text is left selected, so that the next message takes its place. */
  function show(event: FormEvent) {
    event.preventDefault();
    const text = field.current?.value ?? '';
    field.current?.focus();
    field.current?.select();
    if (text.trim()) void run(COMMANDS.message(text));
    else say('Écrivez d’abord le message.', 'warning');
  }

  return (
    <form className="row" onSubmit={show}>
      <input
        ref={field}
        type="text"
        name="show.message"
        aria-label="Message"
        placeholder="Message"
        autoComplete="off"
      />
      <IconButton type="submit" className="" icon={CornerDownLeft} label="Afficher le message" />
    </form>
  );
}

export function LiveTab() {
  const { services, tab, loaded, settings, edit } = useEditor();
  const { delay = 0 } = settings.show;
  const { lagMs } = services.store;
  return (
    <fieldset className="fill" disabled={!loaded}>
      <LineList />
      {lagMs > 0 && delay < ADVISED_DELAY_S && (
        <p className="hint">
          Les commandes mettent jusqu’à 5 s à agir. Pour retenir une ligne, réglez un retard de{' '}
          {ADVISED_DELAY_S} s.
        </p>
      )}
      <div className="live-choices">
        <Select
          // A script finds a control by its field's name, and « Style » has this one too.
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
      </div>
      <MessageForm />
    </fieldset>
  );
}
