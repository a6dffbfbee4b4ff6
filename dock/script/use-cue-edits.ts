// Corrects, inserts and deletes cues, each as a step that can be undone.
import { useMemo } from 'react';
import { describeError } from '../../shared/base/failure';
import { lastOf, sameItems } from '../../shared/base/lists';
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
import { toSentenceEnd } from '../base/wording';
import type { Corrections } from '../controls/use-corrections';
import { useEditor } from '../state/context';
import type { CueActions } from './CueItem';
import { focusCues } from './focus';
import { chooseRank, createCue, type Side } from './new-cue';
import { useMove } from './use-script';

const listFields = ({ texts, note = '' }: ScriptCue) => [...texts, note];

/** Only the fields that changed are sent, since another dock may be correcting another field of the same cue. */
function createCorrection(rank: number, oldFields: string[], newFields: string[]): CueEdit {
  const changed = newFields.map((text, at) => (text === oldFields[at] ? null : text));
  return { rank, texts: changed.slice(0, -1), note: lastOf(changed) ?? undefined };
}

export function useCueEdits(script: Script, corrections: Corrections, jump: (rank: number) => void) {
  const { services, history, page, say } = useEditor();
  const move = useMove();
  const edition = nameEdition(script);
  const keyPrefix = `${page}:${edition}:`;

  async function send(edit: CueEdit): Promise<boolean> {
    try {
      await services.scripts.edit(page, { edition, edit });
      move(MOVES.reread(edit.rank), page);
      return true;
    } catch (error) {
      say(`Conduite non modifiée : ${toSentenceEnd(describeError(error))}`, 'error');
      return false;
    }
  }

  async function sendWithUndo(label: string, edit: CueEdit, undo: CueEdit): Promise<boolean> {
    const isStored = await send(edit);
    if (isStored) history.record({ page, label, takeBack: () => send(undo) });
    return isStored;
  }

  async function insertCue(rank: number, fields: string[]): Promise<boolean> {
    const insert = createCue(script, rank, fields.slice(0, -1), lastOf(fields) ?? '');
    const isStored = await sendWithUndo('insertion d’une réplique', { rank, insert }, { rank, remove: true });
    const nextStart = script.cues[countUpToRank(script.cues, rank)]?.start ?? Number.POSITIVE_INFINITY;
    if (isStored && (insert.end ?? 0) > nextStart)
      say('Faute de pause à cet endroit, la lecture l’affichera en même temps que la suivante.', 'warning');
    return isStored;
  }

  /** Stores what was typed. A cue that another dock has deleted meanwhile is inserted again, so that nothing is lost. */
  async function saveFields(rank: number, fields: string[]): Promise<boolean> {
    if (!findCue(script, rank)) return insertCue(rank, fields);
    const { start = [] } = corrections.find(keyPrefix + rank) ?? {};
    if (sameItems(start, fields)) return true;
    const label = `correction de la réplique ${labelCue(script, rank)}`;
    return sendWithUndo(label, createCorrection(rank, start, fields), createCorrection(rank, fields, start));
  }

  function close(rank: number) {
    corrections.close(keyPrefix + rank);
    focusCues();
  }

  const latest = {
    jump: useLatest(jump),
    open: useLatest((rank: number) => {
      const cue = findCue(script, rank);
      if (cue) corrections.open(keyPrefix + rank, listFields(cue));
    }),
    type: useLatest((rank: number, fields: string[]) => corrections.type(keyPrefix + rank, fields)),
    end: useLatest(async (rank: number, fields?: string[]) => {
      // The next key is for the list, however long the edit takes to store.
      focusCues();
      if (!fields || (await saveFields(rank, fields))) close(rank);
    }),
    insert: useLatest(async (rank: number, side: Side, fields: string[]) => {
      if (!(await saveFields(rank, fields))) return;
      close(rank);
      corrections.open(
        keyPrefix + chooseRank(script, rank, side),
        fields.map(() => ''),
      );
    }),
    remove: useLatest(async (rank: number) => {
      const number = labelCue(script, rank);
      const undo = { rank, insert: findCue(script, rank) };
      if (!(await sendWithUndo(`suppression de la réplique ${number}`, { rank, remove: true }, undo))) return;
      close(rank);
      say(`Réplique ${number} supprimée. Ctrl+Z la rétablit.`);
    }),
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: each action always calls its latest version.
  const actions: CueActions = useMemo(() => latest, []);

  const openRanks = corrections
    .listKeys()
    .flatMap((key) => (key.startsWith(keyPrefix) ? Number(key.slice(keyPrefix.length)) : []));
  return {
    actions,
    findTyped: (rank: number) => corrections.find(keyPrefix + rank)?.texts,
    /** The ranks of the new cues that are being typed, and are not in the script yet. */
    newRanks: openRanks.filter((rank) => !findCue(script, rank)),
  };
}
