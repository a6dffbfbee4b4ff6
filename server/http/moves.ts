// The `/control` routes that run a script.
import { Refusal } from '../../shared/base/failure';
import type { PageId } from '../../shared/base/pages';
import { isTimed, type Script } from '../../shared/settings/script';
import { MOVES, type Move } from '../../shared/show/script/moves';
import type { Data } from '../storage/data';
import type { Request } from './request';

/** Gives a route's move, or refuses it for this script. */
type ChooseMove = (script: Script, request: Request) => Move;

const requireTimes =
  (move: Move): ChooseMove =>
  (script) => {
    if (!isTimed(script))
      throw new Refusal(409, 'Cette conduite n’a pas de temps : elle ne se lit pas seule.');
    return move;
  };

export const MOVE_ROUTES: Record<string, ChooseMove> = {
  next: () => MOVES.next,
  previous: () => MOVES.previous,
  blank: () => MOVES.blank,
  play: requireTimes(MOVES.play),
  pause: requireTimes(MOVES.pause),
  'cue/:n'({ cues }, { req }) {
    const n = req.param('n') ?? '';
    if (!/^0*[1-9]\d*$/.test(n))
      throw new Refusal(400, `« ${n} » n’est pas un numéro de réplique, à partir de 1.`);
    if (Number(n) > cues.length)
      throw new Refusal(404, `La réplique ${n} n’existe pas : la conduite en a ${cues.length}.`);
    return MOVES.to(Number(n));
  },
};

/** The scripts of these pages. It refuses if none of them has one. */
export function requireScripts(data: Data, pages: readonly PageId[]) {
  const found = pages.flatMap((page) => {
    const script = data.scripts[page].get();
    return script ? { page, script } : [];
  });
  if (found.length === 0)
    throw new Refusal(409, 'Aucune conduite n’est chargée : chargez-en une dans le dock.');
  return found;
}
