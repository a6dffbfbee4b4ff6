// The buttons under the list: previous, blank and next, and the player of a timed script.
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useValue } from '../../shared/base/use-value';
import { isTimed, type Script } from '../../shared/settings/script';
import { COMMANDS } from '../../shared/show/commands/commands';
import { MOVES } from '../../shared/show/script/moves';
import { findPlayPosition, isPlaying } from '../../shared/show/script/play';
import { ignoreDoubleClick } from '../controls/double-click';
import { IconButton } from '../controls/IconButton';
import { useEditor, usePageState } from '../state/context';
import { useNow } from '../state/use-air';
import { useMove } from './use-script';
import { formatClock } from './wording';

const NUDGE_MS = 500;
const TICK_MS = 250;

function Player({ script }: { script: Script }) {
  const { services, mirrors, page } = useEditor();
  const move = useMove();
  const aired = useValue(mirrors[page].airedCue);
  const play = aired?.script === script.id ? aired.play : undefined;
  const isRunning = play !== undefined && isPlaying(aired);
  useNow(isRunning ? TICK_MS : null);
  return (
    <div className="buttons player">
      <button type="button" onClick={ignoreDoubleClick(() => move(isRunning ? MOVES.pause : MOVES.play))}>
        {isRunning ? 'Pause' : 'Lecture'}
      </button>
      <span role="timer">{play ? formatClock(findPlayPosition(play, services.scripts.now())) : '–'}</span>
      <button type="button" disabled={!play} onClick={() => move(MOVES.nudge(NUDGE_MS))}>
        0,5 s plus tôt
      </button>
      <button type="button" disabled={!play} onClick={() => move(MOVES.nudge(-NUDGE_MS))}>
        0,5 s plus tard
      </button>
    </div>
  );
}

export function Transport({ script }: { script: Script }) {
  const { services, loaded, run } = useEditor();
  const { onAir } = usePageState();
  const move = useMove();
  return (
    <fieldset className="stack" disabled={!loaded}>
      {services.scripts.canPlay && isTimed(script) && <Player script={script} />}
      {onAir.show.cue && onAir.show.message?.trim() && (
        <button type="button" onClick={() => run(COMMANDS.message(''))}>
          Ôter le message, qui cache la conduite
        </button>
      )}
      <div className="row steps">
        <IconButton className="" icon={ChevronUp} label="Précédent" onClick={() => move(MOVES.previous)} />
        <button type="button" onClick={() => move(MOVES.blank)}>
          Blanc
        </button>
        <button type="button" className="primary" onClick={() => move(MOVES.next)}>
          Suivant
          <ChevronDown />
        </button>
      </div>
      <p className="hint keys">
        <span>
          <kbd>↑</kbd> précédent
        </span>{' '}
        <span>
          <kbd>B</kbd> blanc
        </span>{' '}
        <span>
          <kbd>Espace</kbd> <kbd>↓</kbd> suivant
        </span>
      </p>
    </fieldset>
  );
}
