// Turns a recogniser's standard output into drafts and final lines.
import * as v from 'valibot';
import { parseJson } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { language } from '../../shared/settings/schema';
import { decodeText } from '../../shared/text/files/decode';
import { applyTerminalCodes } from '../../shared/text/files/terminal';

const LF = 0x0a;
const CR = 0x0d;
/** `{Musique}` is a subtitle. Python prints a dict with single quotes, which is no JSON but must not air. */
const JSON_START = /^\s*\{\s*(?:["'}]|$)/;
/** Vosk spreads its JSON over several lines, all but the last of them indented. */
const JSON_REST = /^(?:\s|["}\]]|$)/;

const fieldsSchema = v.object({
  text: v.optional(v.string()),
  partial: v.optional(v.string()),
  final: v.optional(v.boolean()),
  is_final: v.optional(v.boolean()),
  lang: v.optional(language),
});

export interface PipedLine {
  text: string;
  final: boolean;
  lang?: string;
}

interface Listener {
  onLine(line: PipedLine): void;
  /** Called for JSON that holds no subtitle, with the French cause. */
  onSkipped(cause: string): void;
}

/** `decodeText` makes a line end of a lone CR. Here it is a redraw. */
const findLastDrawing = (bytes: Buffer) => applyTerminalCodes(decodeText(bytes).replaceAll('\n', '\r'));

export function createPipe({ onLine, onSkipped }: Listener) {
  /** The bytes since the last line end. */
  let pending = Buffer.alloc(0);
  /** The start of an object that is not whole yet. */
  let partialJson = '';
  /** The last draft that was sent of the plain line in progress. */
  let lastDraft = '';

  function readFields(value: unknown) {
    const { success, output, issues } = v.safeParse(fieldsSchema, value);
    if (!success) return onSkipped(`son champ « ${v.getDotPath(issues[0])} » est inutilisable`);
    const { text, partial, is_final = true, final = is_final, lang } = output;
    if (text !== undefined) onLine({ text, final, lang });
    else if (partial !== undefined) onLine({ text: partial, final: false, lang });
    else onSkipped('elle n’a ni « text » ni « partial »');
  }

  function dropJson() {
    if (partialJson) onSkipped('ce n’est pas du JSON valide');
    partialJson = '';
  }

  function readLine(text: string) {
    if (!JSON_REST.test(text) || partialJson.length > LIMITS.settingsBytes) dropJson();
    if (partialJson || JSON_START.test(text)) {
      partialJson += `${text}\n`;
      const value = text.trimEnd().endsWith('}') ? parseJson(partialJson) : undefined;
      if (value === undefined) return;
      partialJson = '';
      readFields(value);
    } else if (text.trim() || lastDraft) onLine({ text: text.trim(), final: true });
    lastDraft = '';
  }

  /** Sends what follows the last line end as a draft. A line that was just erased is about to be drawn again. */
  function readUnfinished() {
    const text = findLastDrawing(pending);
    if (partialJson || /^\s*\{/.test(text)) return;
    // A line that is not redrawn may be cut in mid-word, so its last word waits.
    const isRedrawn = pending.includes(CR);
    const draft = (isRedrawn ? text : text.slice(0, text.lastIndexOf(' ') + 1)).trim();
    if (!draft || draft === lastDraft) return;
    lastDraft = draft;
    onLine({ text: draft, final: false });
  }

  function write(chunk: Buffer) {
    pending = Buffer.concat([pending, chunk]);
    for (let end = pending.indexOf(LF); end >= 0; end = pending.indexOf(LF)) {
      readLine(findLastDrawing(pending.subarray(0, end + 1)));
      pending = pending.subarray(end + 1);
    }
    // A line may be redrawn for hours, so its older drawings are dropped.
    if (pending.length > LIMITS.postedTextBytes)
      pending = pending.subarray(Math.max(0, pending.lastIndexOf(CR, -LIMITS.lineLength)));
    readUnfinished();
  }

  return {
    write,
    end() {
      write(Buffer.of(LF));
      dropJson();
    },
  };
}
