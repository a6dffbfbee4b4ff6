import { createOutageLog } from '../base/failure';
import { stopAll } from '../base/observable';
import { getObsErrorCode, NOT_FOUND, type ObsLink } from '../link/obs/link';
import { createExcerptParser, toExcerpt } from '../text/files/read';
import { createEmptyReading, type Reading } from '../text/files/reading';
import { type FollowOptions, followText, type TextFollower } from './follow';
import { describeFileProblem } from './problems';

/** Before obs-websocket 5.4, no event says that a source's text has changed. */
const POLL_MS = 100;
const RETRY_MS = 1000;
/**
 * An OBS that is quitting removes its sources while it still answers, so a source is only missing after this
 * long.
 */
const QUITTING_MS = 8000;

/** Follows an OBS text source as a current file with no history, in a page or in the server. */
export function followObsSource(
  link: ObsLink,
  inputName: string,
  options: Omit<FollowOptions, 'files' | 'cheapReads'>,
): TextFollower {
  const log = createOutageLog('Erreur chargement sous-titres');
  const parse = createExcerptParser();
  let foundAt = Number.NEGATIVE_INFINITY;

  async function read(): Promise<Reading> {
    try {
      const { inputSettings: input } = await link.call('GetInputSettings', { inputName });
      foundAt = performance.now();
      // `read_from_file` is Windows's name for this setting. Such a source's `text` is an old one, not the
      // file's.
      if (input.read_from_file === true || input.from_file === true) {
        const reading = createEmptyReading(
          'fromFile',
          String(input.file ?? input.text_file ?? '').slice(-200),
        );
        log.fail(`source « ${inputName} » : ${describeFileProblem(reading)}`);
        return reading;
      }
      log.recover('sous-titres');
      const text = typeof input.text === 'string' ? input.text : '';
      return parse(toExcerpt(new TextEncoder().encode(text)));
    } catch (error) {
      const mayBeQuitting = performance.now() - foundAt < QUITTING_MS;
      // The link logs its own failures.
      if (getObsErrorCode(error) !== NOT_FOUND || mayBeQuitting) return createEmptyReading('unreachable');
      log.fail(`la source « ${inputName} » n’existe pas dans OBS`);
      return createEmptyReading('missing');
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
    link.on('InputSettingsChanged', (event) => {
      if (event.inputName === inputName) follower.poke('current');
    }),
  ];
  return { ...follower, stop: () => stopAll(stops) };
}
