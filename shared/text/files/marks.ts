// The times and marks that speech recognisers write among the words.
// Every repetition below is bounded, so no line makes them backtrack.

const FRACTION = /[.,]\d{1,9}/.source;
const CLOCK = `\\d{1,3}:\\d\\d?(?::\\d\\d?)?(?:${FRACTION})?`;
const SECONDS = `\\d{1,6}(?:${FRACTION} ?s?| ?m?s)`;
/** A time with seconds or a fraction, which nobody says aloud. `14:00-15:30 atelier` is speech. */
const EXACT = `(?:\\d{1,3}:\\d\\d:\\d\\d(?:${FRACTION})?|\\d{2,3}:\\d\\d${FRACTION})`;
const ARROW = ' {0,3}(?:--?>|→) {0,3}';
const DASH = ' {0,3}[-–] {0,3}';

const BRACKETED = [
  // whisper's `[00:01.000 --> 00:03.000]`, faster-whisper's `[0.00s -> 2.00s]`
  `(?:${CLOCK}|${SECONDS})${ARROW}(?:${CLOCK}|${SECONDS})`,
  `(?:${EXACT}|${SECONDS})${DASH}(?:${EXACT}|${SECONDS})`,
  // Saved Windows captions: `[19:02:11]`
  `(?:\\d{4}-\\d\\d-\\d\\d[ T])?(?:${EXACT}|\\d\\d:\\d\\d)(?:\\s?[AP]M)?`,
];
const BARE = [
  // OBS's captions plugin: `00:00:01,200-00:00:03,400`
  `${EXACT}(?:${ARROW}|${DASH})${EXACT}`,
  // whisper_streaming's `2810.5120 400 1500` always has four decimals: `1234.5 12 500 euros` is speech.
  /\d{3,9}\.\d{4} {1,3}-?\d{1,9} {1,3}\d{1,9}/.source,
];
const BARE_TIMES = new RegExp(`^(?:${BARE.join('|')})(?:\\s|$)`);
const TIMES = new RegExp(`^\\[ {0,3}(?:${BRACKETED.join('|')}) {0,3}\\]|${BARE_TIMES.source}`, 'i');

/** The marks that whisper.cpp writes in brackets. Sounds such as `[Musique]` are for the audience, and stay. */
const MARK_NAMES = ['BLANK_AUDIO', 'SPEAKER_TURN', 'Start speaking'];
const NAMED_MARK = new RegExp(`\\[ ?(?:${MARK_NAMES.join('|')}|_[A-Z]{2,6}_\\d{0,5}) ?\\] ?`, 'gi');
const HEADING = /^### Transcription \d{1,9} (?:START|END)\b/;
/** Zoom's `[Host] 19:02:11`, above what that person says. */
const SPEAKER = /^\[[^\]]{1,120}\]\s{1,3}\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?(?:\s?[AP]M)?$/i;

// The same times and marks, as they look while they are only half written.
const CUT_BRACKETED = /^\[ {0,3}(?:\d[\d:.,s >→–-]{0,60}(?:[AP]M?)?)?$/;
const CUT_BARE =
  /^(?:00:\d\d:\d{0,2}|\d\d:\d\d(?::\d\d[.,]\d{0,9}|(?::\d\d|[.,]\d{1,9})(?= ?-))(?: ?-[\d:.,> -]{0,24})?|\d{3,9}\.\d{4}(?: \d{1,9})?)$/;
const CUT_HEADING = /^### Transcription \d{1,9}(?: [A-Z]{1,4})?$/;
const CUT_SPEAKER = /^\[[^\]]{1,120}\] \d\d:(?:\d?|\d\d:\d?)$/;

/** A trimmed line without its times and marks. */
export function withoutMarks(line: string): string {
  if (!/^[\d#]|\[/.test(line)) return line;
  let text = line.replace(NAMED_MARK, '').trim();
  while (TIMES.test(text)) text = text.replace(TIMES, '').trimStart();
  return HEADING.test(text) || SPEAKER.test(text) ? '' : text;
}

/** `12:30` may be speech or the start of a time: the lines above say which this file holds. */
function startsMark(line: string, above: string[]): boolean {
  if ([CUT_BRACKETED, CUT_BARE, CUT_HEADING, CUT_SPEAKER].some((cut) => cut.test(line))) return true;
  if (line.length > 1 && '### Transcription'.startsWith(line)) return true;
  const [last = '', ...earlier] = above;
  if (BARE_TIMES.test(last)) return /^\d[\d:.,> -]{0,40}$/.test(line);
  const isSpeakerDue = !SPEAKER.test(last) && earlier.some((text) => SPEAKER.test(text));
  return isSpeakerDue && /^\[[^\]]{0,120}(?:\](?: [\d:]{1,7})?)?$/.test(line);
}

/**
 * A file's unfinished last line, trimmed, without the start of a time or mark that is still being
 * written. `above` holds the few lines before it, the nearest first.
 */
export function withoutCutMark(line: string, above: string[]): string {
  if (startsMark(line, above)) return '';
  const start = line.lastIndexOf('[');
  if (start < 0) return line;
  const name = line.slice(start + 1).trimStart();
  const isCutName = name !== '' && MARK_NAMES.some((whole) => whole.startsWith(name));
  const isCutTime = CUT_BRACKETED.test(line.slice(start)) && withoutMarks(line.slice(0, start).trim()) === '';
  return isCutName || isCutTime ? line.slice(0, start) : line;
}
