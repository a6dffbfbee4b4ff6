// Which of the words being typed may air.

/** The words that a space follows: `Bonsoir à to` gives `Bonsoir à`. */
export const findWholeWords = (text: string) =>
  text.slice(0, text.length - (text.split(/\s/).pop() ?? '').length).trim();

/** Whether the caret is at work on a word that has already aired. */
export function isInMidWord(text: string, caret: number | null): boolean {
  return caret !== null && /\S/.test(text[caret - 1] ?? '') && /\s/.test(text.slice(caret));
}
