// Whisper learnt from subtitled videos, so in a silence it writes their closing credits.
// Every repetition below is bounded, so no line makes them backtrack.

/** Alternatives, given with spaces between them. */
const anyOf = (...lists: string[]) => `(?:${lists.join(' ').replaceAll(' ', '|')})`;

const SUBTITLES = anyOf(
  'sous[-‑\\s]?titr(?:es?|age|é) subtitle[sd]? subtitling captions untertitel(?:ung)?',
  'subt[ií]tul(?:os|ado|ación) sottotitoli legendas? legendado ondertitel(?:s|d|ing)',
);
/** All that may stand between "subtitles" and "Amara.org". Any other word makes a sentence of it. */
const LINK = anyOf(
  'réalisée?s? faite?s? créés? fournis? par para pour la les de communauté soustitres',
  'made created provided by the community of',
  'der von aufgrund durch die erstellt',
  'realizad[oa]s? cread[oa]s? hechos? por comunidad',
  'creati realizzati e revisione a al cura canale di da dalla della comunità',
  'feitas? criadas? pela comunidade',
  'ingediend gemaakt door het',
);
/** In languages whose linking words are not listed, any few words will do. */
const OTHER_SUBTITLES = anyOf(
  'napisy titulky undertext(?:er)? undertekster tekstet tekstitys tekstitykset feliratok subtitrare',
  'subtitrări subtítols podnapisi titlovi altyazı(?:lar)? субтитры субтитри υπότιτλοι',
  'phụ\\sđề ترجمة الترجمة כתוביות 자막',
);
const COMMUNITY = anyOf(
  'community gemeinschaft gemeenschap gemenskapen f[æe]llesskab(?:et)? fellesskapet yhteisö',
  'közösség(?:től)? topluluğu(?:\\starafından)? 커뮤니티(?:\\s제공)?',
);
const AMARA = `amara ?\\. ?org(?:[ -]{1,3}${COMMUNITY})?`;
const BROADCASTER = anyOf('ZDF ARD WDR SWR NDR MDR BR HR RBB SR ORF SRF ARTE 3sat KiKA funk');
const YEAR = ',? (?:19|20)\\d\\d';

const CREDITS = [
  `(?:${SUBTITLES} (?:${LINK} ){1,2})?${SUBTITLES}(?: ?:)? (?:${LINK} ){0,7}(?:[dl]['’ʼ‘\`´ ] ?)?${AMARA}`,
  `${OTHER_SUBTITLES}:? (?:\\p{L}{1,20} ){0,4}${AMARA}`,
  `${AMARA} (?:\\p{L}{1,20} ){0,3}(?:altyazı(?:lar)?|자막)`,
  '(?:中文|小[编編])?字幕由 ?amara\\.org ?社[区區群]提供',
  '由 ?amara\\.org ?社[区區群]提供的字幕',
  '(?:字幕は ?)?amara\\.org ?コミュニティ(?:による字幕|によって提供されました)',
  `${SUBTITLES}(?: ?:)? (?:ST ?['’ʼ‘\`´]? ?\\d{2,3}|(?:(?:par )?(?:la )?société )?radio[-‑ ]canada|MFP|FR${YEAR})`,
  '(?:❤️? ?|sous-titres )par soustitreur\\.com',
  `untertitel(?:ung)?:? (?:(?:im auftrag )?(?:des|der|von) )?${BROADCASTER}(?: für funk)?${YEAR}`,
  `untertitel(?:ung)? im auftrag (?:des|der|von) ${BROADCASTER}(?: für funk)?`,
  `untertitelung des ${BROADCASTER}(?: für funk)?`,
  'untertitel von stephanie geiges',
  `(?:copyright |© ?)?${BROADCASTER}${YEAR}`,
  'sottotitoli (?:e revisione )?a cura di QTSS',
  'субтитры (?:с?делал|создавал|добавил) dimatorzok',
  'altyazı M\\. ?K',
];
const patternOf = (credits: string[]) => new RegExp(credits.join('|').replaceAll(' ', '\\s'), 'giu');
const CREDIT = patternOf(CREDITS);
/** V8 stops for 85 ms to compile Amara's credits, which a line that only holds a year must not cost. */
const OTHER_CREDIT = patternOf(CREDITS.filter((credit) => !credit.includes('amara')));
/** Cheap, and true of every line that holds a credit. */
const HINT = /amara|titr|untertitel|[a-z],?\s(?:19|20)\d\d|qtss|dimatorzok|altyaz/i;

const SENTENCE_END = /(?:^|[.!?…。！？♪\])»”]|(?:^|\s)[-–—*]|^[«“"])\s{0,3}[([]?$/;
const LEADS_IN = new RegExp(
  `(?:[«“„":]|(?:^|[\\s'’])${anyOf(
    'le les des du de un ces ce nos vos mes ses leurs aux avec sans mention',
    'the die der den das dem mit ohne keine unsere seit von los las i gli as os',
  )})\\s{0,3}$`,
  'i',
);
const VERB = /^\s(?:est|sont|était|étaient|a|ont|ist|sind|war|waren|wurden?)\s/;
const CLOSING = /^\s?[.!…。,;]{1,8}/;
const WRAPPERS = ['()', '[]', '--', '––', '——', '**', '♪♪'];

/** Whether the words are part of a sentence: `Les sous-titres par Amara.org sont gratuits`. */
function isSpoken(words: string, before: string, after: string): boolean {
  // With no space around it, or no case, Chinese gives nothing to go by.
  if (/[字자]/.test(words)) return false;
  if (/^[\p{Ll}\d]|^\.\p{Ll}|^\//u.test(after) || VERB.test(after)) return true;
  const isBareName = !/titel|titr|amara|copyright|©/i.test(words);
  // No sentence is built on `Sous-titres…` without an article, or on a credit with its year.
  const standsAlone = !isBareName && /^sous|\d$/i.test(words);
  if (!standsAlone && /^,?\s\p{Ll}/u.test(after)) return true;
  if (SENTENCE_END.test(before)) return false;
  if (LEADS_IN.test(before) || (isBareName && /\d$/.test(words))) return true;
  // In mid-sentence, a capital shows that something else starts, but every German noun has one.
  return !standsAlone && (/^\p{Ll}/u.test(words) || (/^unter/i.test(words) && /^[.!?]/.test(after)));
}

/** Where credits start and end. One that is repeated counts as a single long one. */
function creditRuns(line: string) {
  const runs: { start: number; end: number; words: string; repeated: boolean }[] = [];
  for (const { 0: words = '', index: start = 0 } of line.matchAll(
    /amara/i.test(line) ? CREDIT : OTHER_CREDIT,
  )) {
    const last = runs[runs.length - 1];
    const end = start + words.length;
    if (last && /^[\s.,;!…。–—-]{0,12}$/.test(line.slice(last.end, start))) {
      Object.assign(last, { end, words, repeated: true });
    } else runs.push({ start, end, words, repeated: false });
  }
  return runs;
}

/** A line without its invented credits. What was said before, between or after them stays. */
export function withoutCredits(line: string): string {
  if (!HINT.test(line)) return line;
  const kept: string[] = [];
  let from = 0;
  for (const { start, end, words, repeated } of creditRuns(line)) {
    const after = line.slice(end, end + 16);
    if (!repeated && isSpoken(words, line.slice(Math.max(from, start - 16), start), after)) continue;
    const speech = line.slice(from, start).trim();
    from = end + (CLOSING.exec(after)?.[0].length ?? 0);
    const closer = /^\s?(\S)/.exec(line.slice(from, from + 2));
    const wrapped = closer && WRAPPERS.includes(speech.slice(-1) + closer[1]);
    kept.push(wrapped ? speech.slice(0, -1).trim() : speech);
    if (wrapped) from += closer[0].length;
    // Whisper's last repeat stops wherever it runs out of room.
    if (repeated && line.length - from < 120 && words.startsWith(line.slice(from).trim())) from = line.length;
  }
  if (from === 0) return line;
  const text = [...kept, line.slice(from).trim()].filter(Boolean).join(' ');
  return /[\p{L}\p{N}]/u.test(text) ? text : '';
}
