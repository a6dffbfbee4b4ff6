// The one rule for where a sentence ends.
// It is our own: `Intl.Segmenter` knows no abbreviations, and differs from one engine to the next.
import { lastOf } from '../../base/lists';
import { ABBREVIATIONS, type Abbreviations, BEFORE_GERMAN_ORDINAL, GERMAN_MONTHS } from './abbreviations';

/**
 * Final punctuation with what closes around it, then a space or the end. French puts one before `»` too.
 * The last group passes over other punctuation in one go: a row of dots would be tried from each of them.
 */
const CANDIDATE = /([.!?…؟]+)((?:\s?»(?!\p{L})|["'’”“«)\]])*)(?:\s+|$)|[。！？]+[」』”）]*|([.!?…؟]+)/gu;
const DOTTED = /^(?:\p{L}{1,2}\.-?)+\p{L}{1,2}$/u;
/** How far around a full stop the rules look. */
const REACH = 40;

const setOf = (words: string) => new Set(words.split(' '));
const ORDINAL_LEADS = setOf(BEFORE_GERMAN_ORDINAL);
const MONTHS = setOf(GERMAN_MONTHS);

type Rules = Record<keyof Abbreviations, Set<string>> & { lang: string };

function rulesFor(lang: string): Rules {
  const own = ABBREVIATIONS[lang];
  // Names keep their titles in any language, and a file may not be in the language that it says.
  const all = Object.values(ABBREVIATIONS);
  const merged = (kind: keyof Abbreviations, lists: Abbreviations[]) =>
    setOf(lists.map((list) => list[kind]).join(' '));
  const leading = merged('leading', own ? [own] : all);
  for (const title of setOf('mr mrs dr prof mme mlle sra srta dott')) leading.add(title);
  return {
    lang,
    leading,
    beforeNumber: merged('beforeNumber', own ? [own] : all),
    trailing: merged('trailing', own ? [own] : all),
    starters: merged('starters', own ? [own] : all),
  };
}

/** Whether a full stop between `before` and `after` (which is not in lower case) ends a sentence. */
function stopEndsSentence(before: string, after: string, rules: Rules): boolean {
  const [token = '', previous = ''] = before.split(/\s+/).reverse();
  const written = token.replace(/^.*[(["«“„¿¡'’]/, '');
  const word = written.toLowerCase();
  const next = /^["'«»“„(\s]*([\p{L}\p{N}]*)(\.?)/u.exec(after);
  const nextWord = next?.[1]?.toLowerCase() ?? '';
  // A letter with its own full stop is another initial, not « A » or « I ».
  const opens =
    /^[¿¡]/.test(after) || (rules.starters.has(nextWord) && !(nextWord.length === 1 && next?.[2]));

  if (/^(?:\d{1,3}|[IVX]{2,})$/.test(written)) {
    // The number of an item in a list.
    if (before.trim() === written && /\d/.test(word)) return false;
    if (MONTHS.has(nextWord) && (rules.lang === 'de' || ORDINAL_LEADS.has(previous.toLowerCase())))
      return false;
    const ordinal = ORDINAL_LEADS.has(previous.toLowerCase()) || /^\d/.test(nextWord);
    return rules.lang !== 'de' || !ordinal || opens;
  }
  // After a number, one letter is a unit: « 100 m. », « 20 h. ».
  const unit = /^\p{Ll}$/u.test(written) && /\d$/.test(previous) && !/^\p{L}\./u.test(after);
  if (unit || token === '') return true;
  // German and Spanish space their letters out: « d. h. », « a. C. ».
  const spaced = word.length === 1 && /^\(?\p{L}\.$/u.test(previous);
  if (rules.leading.has(spaced ? previous.toLowerCase() + word : word))
    return /^[A-LN-Z]$/.test(written) && !spaced && opens;
  const street = rules.lang === 'de' && word.endsWith('str');
  const mayEnd =
    spaced || street || /^\p{Lu}$/u.test(written) || rules.trailing.has(word) || DOTTED.test(word);
  if (/^\d/.test(nextWord)) return !(mayEnd || rules.beforeNumber.has(word));
  return !mayEnd || opens;
}

const rulesByLanguage = new Map<string, Rules>();

function cachedRules(lang: string): Rules {
  const base = lang.toLowerCase().replace(/[-_].*/, '');
  const rules = rulesByLanguage.get(base) ?? rulesFor(base);
  rulesByLanguage.set(base, rules);
  return rules;
}

/** Whether punctuation that more text follows ends the sentence that began at `start`. */
function breaksAt(text: string, start: number, match: RegExpMatchArray, rules: Rules): boolean {
  const { 0: whole, 1: marks, 2: closers, index = 0 } = match;
  if (marks === undefined) return true;
  const before = text.slice(Math.max(start, index - REACH), index);
  const after = text.slice(index + whole.length, index + whole.length + REACH);
  if (/^(?:[;:.!?…)]|,(?!,)|»(?!\p{L}))/u.test(after) || /[[(]$/.test(before)) return false;
  if (/^["'«»“„(\s]*\p{Ll}/u.test(after) && !lowerCaseBreaks(text, before, marks, closers, rules))
    return false;
  if (marks === '.' && !closers && !stopEndsSentence(before, after, rules)) return false;
  // Dots with spaces between them are an ellipsis, within a sentence.
  return !/(?:^|\s)\.\s$/.test(before) || /\.\s\.\s\.\s$/.test(before);
}

/**
 * The offset after each finished sentence and its spaces: `[5, 9]` for `Oui. Non.`, and `[5]` for
 * `Oui. Non`. With no language, the abbreviations of all of them count.
 */
export function sentenceEnds(text: string, lang = ''): number[] {
  const ends: number[] = [];
  for (const match of text.matchAll(CANDIDATE)) {
    if (match[3]) continue;
    const end = (match.index ?? 0) + match[0].length;
    if (end === text.length || breaksAt(text, lastOf(ends) ?? 0, match, cachedRules(lang))) ends.push(end);
  }
  return ends;
}

/** Whether a text stops at the end of a sentence. */
export function endsSentence(text: string): boolean {
  const end = text.slice(-REACH);
  return sentenceEnds(end).includes(end.length);
}

/** Splits running text into sentences. An unfinished last one counts. */
export function splitSentences(text: string, lang: string): string[] {
  const starts = [0, ...sentenceEnds(text, lang)];
  return starts.map((start, index) => text.slice(start, starts[index + 1]).trim()).filter(Boolean);
}

/**
 * Lower case after a stop means that the sentence goes on, after a quotation or an abbreviation that
 * no list has. But some recognisers write no capitals at all, and their stops still count.
 */
function lowerCaseBreaks(text: string, before: string, marks: string, closers = '', rules: Rules): boolean {
  if (closers || /\.\.|…/.test(marks)) return false;
  if (marks !== '.') return !/\S\s+\p{Lu}\p{L}*$/u.test(before);
  const word = /[\p{L}.]*$/u.exec(before)?.[0].toLowerCase() ?? '';
  const listed = rules.leading.has(word) || rules.trailing.has(word) || DOTTED.test(word);
  if (listed || word.length < 2) return false;
  // Abbreviations are short, and stop on a consonant.
  return word.length > 8 || /...[aeiouyàéè]$/.test(word) || !/\p{Lu}/u.test(text.slice(0, 400));
}
