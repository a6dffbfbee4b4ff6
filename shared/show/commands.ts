// What an operator can do to a page, from the dock, `/control` or an OBS event. Each command is a pure
// function from the page's settings, as they are stored, to the patch that it makes.
import { isRecord, type Json } from '../json';
import { lookOf, withLook } from '../presets';
import { parseSettings } from '../settings/parse';
import { applyPatch, diffSettings } from '../settings/patch';
import type { Cleared } from '../settings/schema';

export type Command = (settings: Json) => Json;

const always =
  (patch: Json): Command =>
  () =>
    patch;

export const COMMANDS = {
  show: () => always({ hideSubtitles: false }),
  hide: () => always({ hideSubtitles: true }),
  toggle: (): Command => (settings) => ({ hideSubtitles: !settings.hideSubtitles }),
  language: (code: string) => always({ currentLang: code }),
  /** An empty message returns to the live text. */
  message: (text: string) => always({ show: { message: text.trim() || undefined } }),
  clear: (cleared: Cleared) => always({ show: { cleared } }),
  raise: () => always({ show: { raised: true } }),
  lower: () => always({ show: { raised: undefined } }),
  /** A page's part in « Nouvelle séance ». */
  reset: (cleared: Cleared) => always({ show: { cleared, message: undefined, edits: undefined } }),
  /** Every field is set, not only those that differ: another dock may have changed some meanwhile. */
  preset:
    (preset: Json): Command =>
    (settings) => ({ ...lookOf(preset), ...diffSettings(settings, withLook(settings, preset)) }),
  /** A preset, less its languages and its visibility. */
  style:
    (preset: Json): Command =>
    (settings) => {
      const { currentLang: _lang, hideSubtitles: _hidden, ...patch } = COMMANDS.preset(preset)(settings);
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
