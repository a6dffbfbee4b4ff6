const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+/gu;

export interface Word {
  /** In lower case. */
  text: string;
  end: number;
}

/** A line's words. Chinese and Japanese have no spaces, so each of their signs counts as one. */
export function wordsOf(line: string): Word[] {
  return Array.from(line.matchAll(WORD), (match) => ({
    text: match[0].toLowerCase(),
    end: (match.index ?? 0) + match[0].length,
  }));
}

const spelled = (line: string) =>
  wordsOf(line)
    .map(({ text }) => text)
    .join(' ');

/** Whether `line` is `start` or has grown from it, whatever became of its case and punctuation. */
export function growsFrom(start: string, line: string): boolean {
  if (line.startsWith(start)) return true;
  const words = spelled(start);
  return words !== '' && spelled(line).startsWith(words);
}
