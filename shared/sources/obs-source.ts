import { createOutageLog } from '../base/failure';
import { stopAll } from '../base/observable';
import { NOT_FOUND, type ObsLink, obsCode } from '../link/obs/link';
import { createReader, excerptOf } from '../text/files/read';
import { noText, type Reading } from '../text/files/reading';
import { type FollowOptions, followText, type TextFollower } from './follow';
import { problemOf } from './problems';

/** Before obs-websocket 5.4, no event says that a source's text has changed. */
const POLL_MS = 100;
const RETRY_MS = 1000;
/** An OBS that is quitting removes its sources while it still answers. */
const QUITTING_MS = 8000;

/** Follows an OBS text source as a current file with no history, in a page or in the server. */
export function followObsSource(
  link: ObsLink,
  inputName: string,
  options: Omit<FollowOptions, 'files' | 'cheapReads'>,
): TextFollower {
  const log = createOutageLog('Erreur chargement sous-titres');
  const parse = createReader();
  let foundAt = Number.NEGATIVE_INFINITY;

  async function read(): Promise<Reading> {
    try {
      const { inputSettings: input } = await link.call('GetInputSettings', { inputName });
      foundAt = performance.now();
      // Windows's kind of source, then the others'. Its `text` stays what it was before.
      if (input.read_from_file === true || input.from_file === true) {
        const reading = noText('fromFile', String(input.file ?? input.text_file ?? '').slice(-200));
        log.fail(`source « ${inputName} » : ${problemOf(reading)}`);
        return reading;
      }
      log.recover('sous-titres');
      return parse(excerptOf(new TextEncoder().encode(typeof input.text === 'string' ? input.text : '')));
    } catch (error) {
      // The link logs its own failures.
      if (obsCode(error) !== NOT_FOUND || performance.now() - foundAt < QUITTING_MS)
        return noText('unreachable');
      log.fail(`la source « ${inputName} » n’existe pas dans OBS`);
      return noText('missing');
    }
  }

  const pace = ({ state }: Reading) => (state === 'found' ? POLL_MS : RETRY_MS);
  const follower = followText({
    ...options,
    files: { current: { read, pace }, history: null },
    cheapReads: true,
  });
  const stops = [
    follower.stop,
    link.state.subscribe(() => follower.poke('current')),
    link.on('InputSettingsChanged', (event) => event.inputName === inputName && follower.poke('current')),
  ];
  return {
    ...follower,
    stop() {
      stopAll(stops);
    },
  };
}
