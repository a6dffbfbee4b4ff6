import { locate, markOf } from '../../shared/show/mark';
import type { Line } from '../../shared/text/feed';

type NewLine = Line & { replaces?: boolean };

/** What a history has gained since it ended with `known`. If it has nothing of it, it was replaced. */
export function newLines(history: Line[], known: Line[]): NewLine[] {
  const last = known.at(-1);
  const cut = locate(history, markOf(known));
  let start = cut?.index ?? 0;

  if (!cut) {
    // One of the last lines was edited: the others are still in their places.
    const places = new Map(known.map(({ at, text }) => [at, text]));
    start = history.findLastIndex(({ at, text }) => places.get(at) === text) + 1;
    if (start === 0) return history;
    const edited = known.filter(({ at }) => at > (history[start - 1]?.at ?? 0)).length;
    if (edited === 0) return history.slice(start);
    start += edited - 1;
  }

  const [same, ...later] = history.slice(start);
  return !same || same.text === last?.text ? later : [{ ...same, replaces: true }, ...later];
}
