// What an operator can do to a page, from the dock, `/control` or an OBS event. Each command is a pure
// function from the page's settings, as they are stored, to the patch that it makes.
import { isRecord, type Json } from '../../base/json';
import { parseSettings } from '../../settings/parse';
import { applyPatch, diffSettings } from '../../settings/patch';
import { extractLook, withLook } from '../../settings/presets';
import type { Cleared } from '../../settings/schema';
import type { Script } from '../../settings/script';
import { clearCue, createMoveContext, type Move } from '../script/moves';
import { findAiredCue } from '../script/play';

export type Command = (settings: Json) => Json;

const fixedPatch =
  (patch: Json): Command =>
  () =>
    patch;

const parseShow = (settings: Json) => parseSettings(settings).settings.show;

export const COMMANDS = {
  show: () => fixedPatch({ hideSubtitles: false }),
  hide: () => fixedPatch({ hideSubtitles: true }),
  toggle: (): Command => (settings) => ({ hideSubtitles: !settings.hideSubtitles }),
  language: (code: string) => fixedPatch({ currentLang: code }),
  /** An empty message takes the message off. */
  message: (text: string) => fixedPatch({ show: { message: text.trim() || undefined } }),
  /** `now` is on the clock of timed plays. The same clear, sent again with its anchors, leaves a newer cue alone. */
  clear:
    (cleared: Cleared, now: number): Command =>
    (settings) => {
      const show = parseShow(settings);
      if (!show.cue || show.cleared?.id === cleared.id) return { show: { cleared } };
      return { show: { cleared, cue: clearCue(show.cue, now) } };
    },
  move:
    (move: Move, script: Script, now: number): Command =>
    (settings) => {
      const cue = move(createMoveContext(parseShow(settings), script, now));
      return cue ? { show: { cue, lastCue: undefined } } : {};
    },
  /** « Retour au direct ». `lastCue` remembers where the script stood. */
  live:
    (script: Script | null, now: number): Command =>
    (settings) => {
      const { cue } = parseShow(settings);
      if (!cue) return { show: { message: undefined } };
      const lastCue = { script: cue.script, n: findAiredCue(cue, script, now).n };
      return { show: { message: undefined, cue: undefined, lastCue } };
    },
  raise: () => fixedPatch({ show: { raised: true } }),
  lower: () => fixedPatch({ show: { raised: undefined } }),
  /** What « Nouvelle séance » does to one page. */
  reset: (cleared: Cleared) =>
    fixedPatch({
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
    (settings) => ({ ...extractLook(preset), ...diffSettings(settings, withLook(settings, preset)) }),
  /** Loads a preset, less its languages, its visibility and page 2's overall opacity. */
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

/** Fields that were never saved get the overlay's defaults, so that only the command's change shows on air. */
export function applyCommand(stored: Json | null, command: Command): Json {
  const { whole } = parseSettings(stored);
  return parseSettings(applyPatch(whole, command(whole))).whole;
}
