// The one rule for where a sentence ends.
// It is our own: `Intl.Segmenter` knows no abbreviations, and differs from one engine to the next.
import { lastOf } from '../../base/lists';
import { memoize } from '../../base/observable';
import { ABBREVIATIONS, type Abbreviations, BEFORE_GERMAN_ORDINAL, GERMAN_MONTHS } from './abbreviations';

/**
 * Final punctuation with what closes around it, then a space or the end. French puts one before `»` too.
 * The last group passes over other punctuation in one go: a row of dots would be tried from each of them.
 */
const CANDIDATE = /([.!?…؟]+)((?:\s?»(?!\p{L})|["'’”“«)\]])*)(?:\s+|$)|[。！？]+[」』”）]*|([.!?…؟]+)/gu;
/** An abbreviation with stops inside it: `U.S`, `J.-C`. */
const DOTTED = /^(?:\p{L}{1,2}\.-?)+\p{L}{1,2}$/u;
/** How far around a full stop the rules look. */
const REACH = 40;

const toWordSet = (words: string) => new Set(words.split(' '));
const ORDINAL_LEADS = toWordSet(BEFORE_GERMAN_ORDINAL);
const MONTHS = toWordSet(GERMAN_MONTHS);
/** Names keep their titles in any language, and a file may not be in the language that it says. */
const COMMON_TITLES = toWordSet('mr mrs dr prof mme mlle sra srta dott');

type Rules = Record<keyof Abbreviations, Set<string>> & { lang: string };

const buildRules = memoize((lang: string): Rules => {
  const own = ABBREVIATIONS[lang];
  const lists = own ? [own] : Object.values(ABBREVIATIONS);
  const merge = (kind: keyof Abbreviations) => toWordSet(lists.map((list) => list[kind]).join(' '));
  return {
    lang,
    leading: new Set([...merge('leading'), ...COMMON_TITLES]),
    beforeNumber: merge('beforeNumber'),
    trailing: merge('trailing'),
    starters: merge('starters'),
  };
});

/** `en-US` goes by the rules of `en`. */
const findRules = (lang: string) => buildRules(lang.toLowerCase().replace(/[-_].*/, ''));

/** Whether a full stop between `before` and `after` ends a sentence, going by the abbreviations and numbers. */
function stopEndsSentence(before: string, after: string, rules: Rules): boolean {
  const [token = '', previous = ''] = before.split(/\s+/).reverse();
  const written = token.replace(/^.*[(["«“„¿¡'’]/, '');
  const word = written.toLowerCase();
  const next = /^["'«»“„(\s]*([\p{L}\p{N}]*)(\.?)/u.exec(after);
  const nextWord = next?.[1]?.toLowerCase() ?? '';
  const isNumberNext = /^\d/.test(nextWord);
  // A letter with its own full stop is another initial, not « A » or « I ».
  const isInitialNext = nextWord.length === 1 && next?.[2] === '.';
  const isStarterNext = /^[¿¡]/.test(after) || (rules.starters.has(nextWord) && !isInitialNext);
  const isGerman = rules.lang === 'de';

  if (/^(?:\d{1,3}|[IVX]{2,})$/.test(written)) {
    const isListNumber = before.trim() === written && /\d/.test(word);
    const followsOrdinalLead = ORDINAL_LEADS.has(previous.toLowerCase());
    const isDate = MONTHS.has(nextWord) && (isGerman || followsOrdinalLead);
    if (isListNumber || isDate) return false;
    const isOrdinal = isGerman && (followsOrdinalLead || isNumberNext);
    return !isOrdinal || isStarterNext;
  }
  // After a number, one letter is a unit: « 100 m. », « 20 h. ».
  const isUnit = /^\p{Ll}$/u.test(written) && /\d$/.test(previous) && !/^\p{L}\./u.test(after);
  if (isUnit || token === '') return true;
  // German and Spanish space their letters out: « d. h. », « a. C. ».
  const isSpacedOut = word.length === 1 && /^\(?\p{L}\.$/u.test(previous);
  // A lone capital may be no abbreviation (« vitamin D. It helps »), but « M. » always is one.
  if (rules.leading.has(isSpacedOut ? previous.toLowerCase() + word : word))
    return /^[A-LN-Z]$/.test(written) && !isSpacedOut && isStarterNext;
  const isStreet = isGerman && word.endsWith('str');
  const isInitial = /^\p{Lu}$/u.test(written);
  const isAbbreviation =
    isSpacedOut || isStreet || isInitial || rules.trailing.has(word) || DOTTED.test(word);
  if (isNumberNext) return !isAbbreviation && !rules.beforeNumber.has(word);
  return !isAbbreviation || isStarterNext;
}

/**
 * Lower case after a stop means that the sentence goes on, after a quotation or an abbreviation that
 * no list has. But some recognisers write no capitals at all, and their stops still count.
 */
function endsBeforeLowerCase(text: string, before: string, marks: string, rules: Rules): boolean {
  if (/\.\.|…/.test(marks)) return false;
  // The mark may belong to a name: « at Yahoo! in May ».
  if (marks !== '.') return !/\S\s+\p{Lu}\p{L}*$/u.test(before);
  const word = /[\p{L}.]*$/u.exec(before)?.[0].toLowerCase() ?? '';
  const isListed = rules.leading.has(word) || rules.trailing.has(word) || DOTTED.test(word);
  if (isListed || word.length < 2) return false;
  // Abbreviations are short, and stop on a consonant.
  return word.length > 8 || /...[aeiouyàéè]$/.test(word) || !/\p{Lu}/u.test(text.slice(0, 400));
}

/** Whether punctuation that more text follows ends the sentence that began at `start`. */
function isSentenceBreak(text: string, start: number, match: RegExpMatchArray, rules: Rules): boolean {
  const { 0: whole, 1: marks, 2: closers, index = 0 } = match;
  // Chinese and Japanese stops are not captured, and always end a sentence.
  if (marks === undefined) return true;
  const before = text.slice(Math.max(start, index - REACH), index);
  const after = text.slice(index + whole.length, index + whole.length + REACH);
  const isPunctuationNext = /^(?:[;:.!?…)]|,(?!,)|»(?!\p{L}))/u.test(after);
  if (isPunctuationNext || /[[(]$/.test(before)) return false;
  const isLowerCaseNext = /^["'«»“„(\s]*\p{Ll}/u.test(after);
  if (isLowerCaseNext && (closers || !endsBeforeLowerCase(text, before, marks, rules))) return false;
  if (marks === '.' && !closers && !stopEndsSentence(before, after, rules)) return false;
  // Dots with spaces between them are an ellipsis, within a sentence. A fourth dot ends it.
  return !/(?:^|\s)\.\s$/.test(before) || /\.\s\.\s\.\s$/.test(before);
}

/**
 * The offset after each finished sentence and its spaces: `[5, 9]` for `Oui. Non.`, and `[5]` for
 * `Oui. Non`. With no language, the abbreviations of all of them count.
 */
export function findSentenceEnds(text: string, lang = ''): number[] {
  const ends: number[] = [];
  for (const match of text.matchAll(CANDIDATE)) {
    const isInsideWord = match[3] !== undefined;
    if (isInsideWord) continue;
    const end = (match.index ?? 0) + match[0].length;
    if (end === text.length || isSentenceBreak(text, lastOf(ends) ?? 0, match, findRules(lang)))
      ends.push(end);
  }
  return ends;
}

/** Whether a text stops at the end of a sentence. */
export function endsSentence(text: string): boolean {
  const end = text.slice(-REACH);
  return findSentenceEnds(end).includes(end.length);
}

/** Splits running text into sentences. An unfinished last one counts. */
export function splitSentences(text: string, lang: string): string[] {
  const starts = [0, ...findSentenceEnds(text, lang)];
  return starts.map((start, index) => text.slice(start, starts[index + 1]).trim()).filter(Boolean);
}
