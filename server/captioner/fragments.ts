// What a captioner's software posts to Zoom or YouTube, and how its fragments make lines.
import { LIMITS } from '../../shared/base/limits';
import { applyTerminalCodes } from '../../shared/text/files/terminal';
import { findSentenceEnds } from '../../shared/text/language/sentences';
import { UNSPACED_SCRIPTS } from '../../shared/text/language/unspaced';

/** YouTube's line before each fragment: `2012-12-24T00:00:06.873 region:reg1#cue1`. */
const TIME_LINE = /^\s*\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?(?:\s+region:\S*)?\s*$/;
const UNSPACED_CHARACTER = `[${UNSPACED_SCRIPTS}。、，！？]`;
/** The endings that take no space after them, and the beginnings that take none before. */
const NO_SPACE_AFTER = new RegExp(String.raw`(?:^|[\s(\[“¿¡]|\p{L}['’-]|${UNSPACED_CHARACTER})$`, 'u');
const NO_SPACE_BEFORE = new RegExp(
  String.raw`^(?:$|[\s.,;:!?…)\]”\x08]|['’-]\p{L}|${UNSPACED_CHARACTER})`,
  'u',
);

/** A body's fragments, with `\n` for each break. In YouTube's format, only `<br>` is one. */
export function readFragments(body: string): string[] {
  const rows = body.split('\n');
  const isTimed = rows.some((row) => TIME_LINE.test(row));
  const fragments = isTimed ? rows.filter((row) => !TIME_LINE.test(row)) : [body];
  return fragments.map((fragment) => fragment.replace(/<br\s*\/?>/gi, '\n')).filter(Boolean);
}

/** Some software sends the space between two words, and some leaves it out. */
function joinFragment(text: string, fragment: string): string {
  const needsSpace = !NO_SPACE_AFTER.test(text) && !NO_SPACE_BEFORE.test(fragment);
  return `${text}${needsSpace ? ' ' : ''}${fragment}`;
}

const hasOpenQuote = (text: string) => /«[^»]*$|“[^”“]*$/.test(text);

/** Where the lines end in a row that may go on. The added word tells `Merci.` from `M.`. */
function findLineEnds(row: string, lang: string): number[] {
  const ends = findSentenceEnds(`${row} Xxx`, lang).filter((end) => !hasOpenQuote(row.slice(0, end)));
  return row.length > LIMITS.lineLength ? [...ends, row.length] : ends;
}

/** The lines that these fragments finish, and the draft that remains. */
export function extendLine(draft: string, fragments: string[], lang: string) {
  const rows = fragments.reduce(joinFragment, draft).split('\n');
  const lines = rows.flatMap((written) => {
    const row = applyTerminalCodes(written).replace(/ +/g, ' ');
    const starts = [0, ...findLineEnds(row, lang)];
    return starts.map((start, index) => row.slice(start, starts[index + 1]));
  });
  return {
    finals: lines
      .slice(0, -1)
      .map((line) => line.trim())
      .filter(Boolean),
    draft: (lines.at(-1) ?? '').trimStart(),
  };
}
