// What an operator can do to a page, from the dock, `/control` or an OBS event. Each command is a pure
// function from the page's settings, as they are stored, to the patch that it makes.
import { isRecord, type Json } from '../../base/json';
import { parseSettings } from '../../settings/parse';
import { applyPatch, diffSettings } from '../../settings/patch';
import { lookOf, withLook } from '../../settings/presets';
import type { Cleared } from '../../settings/schema';
import type { Script } from '../../settings/script';
import { type Move, momentOf, wiped } from '../script/moves';
import { airedAt } from '../script/play';

export type Command = (settings: Json) => Json;

const always =
  (patch: Json): Command =>
  () =>
    patch;

const showIn = (settings: Json) => parseSettings(settings).settings.show;

export const COMMANDS = {
  show: () => always({ hideSubtitles: false }),
  hide: () => always({ hideSubtitles: true }),
  toggle: (): Command => (settings) => ({ hideSubtitles: !settings.hideSubtitles }),
  language: (code: string) => always({ currentLang: code }),
  /** An empty message takes the message off. */
  message: (text: string) => always({ show: { message: text.trim() || undefined } }),
  /** `now` is on the clock that plays go by. A clear that only gains its marks leaves a newer cue alone. */
  clear:
    (cleared: Cleared, now: number): Command =>
    (settings) => {
      const { cue, cleared: former } = showIn(settings);
      return { show: { cleared, ...(cue && former?.id !== cleared.id && { cue: wiped(cue, now) }) } };
    },
  move:
    (move: Move, script: Script, now: number): Command =>
    (settings) => {
      const cue = move(momentOf(showIn(settings), script, now));
      return cue ? { show: { cue, lastCue: undefined } } : {};
    },
  /** « Retour au direct ». The place in the script is kept. */
  live:
    (script: Script | null, now: number): Command =>
    (settings) => {
      const { cue } = showIn(settings);
      const place = cue && {
        cue: undefined,
        lastCue: { script: cue.script, n: airedAt(cue, script, now).n },
      };
      return { show: { message: undefined, ...place } };
    },
  raise: () => always({ show: { raised: true } }),
  lower: () => always({ show: { raised: undefined } }),
  /** A page's part in « Nouvelle séance ». */
  reset: (cleared: Cleared) =>
    always({
      show: {
        cleared: { ...cleared, endsDrafts: true },
        message: undefined,
        edits: undefined,
        resumed: undefined,
        cue: undefined,
        lastCue: undefined,
      },
    }),
  /** Every field is set, not only those that differ: another dock may have changed some meanwhile. */
  preset:
    (preset: Json): Command =>
    (settings) => ({ ...lookOf(preset), ...diffSettings(settings, withLook(settings, preset)) }),
  /** A preset, less its languages, its visibility and page 2's overall opacity. */
  style:
    (preset: Json): Command =>
    (settings) => {
      const {
        currentLang: _lang,
        hideSubtitles: _hidden,
        opacity: _opacity,
        ...patch
      } = COMMANDS.preset(preset)(settings);
      if (!isRecord(patch.extras)) return patch;
      const { secondLang: _second, ...extras } = patch.extras;
      return { ...patch, extras };
    },
};

/** What was never saved is filled in as the overlay reads it, so that only the change shows on air. */
export function afterCommand(stored: Json | null, command: Command): Json {
  const { whole } = parseSettings(stored);
  return parseSettings(applyPatch(whole, command(whole))).whole;
}
