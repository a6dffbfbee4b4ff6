// Corrects, inserts and deletes cues, each as a step that can be undone.
import { useMemo } from 'react';
import { causeOf } from '../../shared/base/failure';
import { sameItems } from '../../shared/base/lists';
import { useLatest } from '../../shared/base/use-latest';
import {
  countUpToRank,
  findCue,
  labelCue,
  nameEdition,
  type Script,
  type ScriptCue,
} from '../../shared/settings/script';
import type { CueEdit } from '../../shared/settings/script-edits';
import { MOVES } from '../../shared/show/script/moves';
import { ending } from '../base/wording';
import type { Corrections } from '../controls/use-corrections';
import { useEditor } from '../state/context';
import type { CueActions } from './CueItem';
import { focusCues } from './focus';
import { chooseRank, createCue, type Side } from './new-cue';
import { useMove } from './use-script';

const listFields = ({ texts, note = '' }: ScriptCue) => [...texts, note];

/** Only the fields that differ are sent: another dock may be correcting another. */
function describeCorrection(rank: number, before: string[], after: string[]): CueEdit {
  const changed = after.map((text, at) => (text === before[at] ? null : text));
  return { rank, texts: changed.slice(0, -1), note: changed[changed.length - 1] ?? undefined };
}

export function useCueEdits(script: Script, corrections: Corrections, jump: (rank: number) => void) {
  const { services, history, page, say } = useEditor();
  const move = useMove();
  const edition = nameEdition(script);
  const prefix = `${page}:${edition}:`;

  async function send(edit: CueEdit): Promise<boolean> {
    try {
      await services.scripts.edit(page, { edition, edit });
      move(MOVES.reread(edit.rank), page);
      return true;
    } catch (error) {
      say(`Conduite non modifiée : ${ending(causeOf(error))}`, 'error');
      return false;
    }
  }

  async function change(label: string, edit: CueEdit, undo: CueEdit): Promise<boolean> {
    const isStored = await send(edit);
    if (isStored) history.record({ page, label, takeBack: () => send(undo) });
    return isStored;
  }

  /** A cue that another dock has deleted meanwhile is inserted again, so that nothing typed is lost. */
  async function apply(rank: number, fields: string[]): Promise<boolean> {
    const { start = [] } = corrections.find(prefix + rank) ?? {};
    if (!findCue(script, rank)) {
      const insert = createCue(script, rank, fields.slice(0, -1), fields[fields.length - 1] ?? '');
      const isStored = await change('insertion d’une réplique', { rank, insert }, { rank, remove: true });
      const { start: nextStart = Number.POSITIVE_INFINITY } =
        script.cues[countUpToRank(script.cues, rank)] ?? {};
      if (isStored && (insert.end ?? 0) > nextStart)
        say('Faute de pause à cet endroit, la lecture l’affichera en même temps que la suivante.', 'warning');
      return isStored;
    }
    if (sameItems(start, fields)) return true;
    const label = `correction de la réplique ${labelCue(script, rank)}`;
    return change(label, describeCorrection(rank, start, fields), describeCorrection(rank, fields, start));
  }

  function close(rank: number) {
    corrections.close(prefix + rank);
    focusCues();
  }

  const latest = {
    jump: useLatest(jump),
    open: useLatest((rank: number) => {
      const cue = findCue(script, rank);
      if (cue) corrections.open(prefix + rank, listFields(cue));
    }),
    type: useLatest((rank: number, fields: string[]) => corrections.type(prefix + rank, fields)),
    end: useLatest(async (rank: number, fields?: string[]) => {
      // The next key is for the list, however long the edit takes to store.
      focusCues();
      if (!fields || (await apply(rank, fields))) close(rank);
    }),
    insert: useLatest(async (rank: number, side: Side, fields: string[]) => {
      if (!(await apply(rank, fields))) return;
      close(rank);
      corrections.open(
        prefix + chooseRank(script, rank, side),
        fields.map(() => ''),
      );
    }),
    remove: useLatest(async (rank: number) => {
      const number = labelCue(script, rank);
      const undo = { rank, insert: findCue(script, rank) };
      if (!(await change(`suppression de la réplique ${number}`, { rank, remove: true }, undo))) return;
      close(rank);
      say(`Réplique ${number} supprimée. Ctrl+Z la rétablit.`);
    }),
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: each of them always calls its latest version.
  const actions: CueActions = useMemo(() => latest, []);

  const openRanks = corrections
    .listKeys()
    .flatMap((key) => (key.startsWith(prefix) ? Number(key.slice(prefix.length)) : []));
  return {
    actions,
    findTyped: (rank: number) => corrections.find(prefix + rank)?.texts,
    /** The ranks of the cues that are being typed, and are not in the list. */
    pending: openRanks.filter((rank) => !findCue(script, rank)),
  };
}
