// Lines that are posted to the server. A writer may give each of its lines an id: several can then write to
// the same files without replacing each other's drafts, and a line that is posted twice joins the history once.
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { parseJson } from '../../shared/base/json';
import type { FileNames } from '../../shared/base/pages';
import { findOffsetAfter, listWordKeys } from '../../shared/lines/words';
import { decodeText } from '../../shared/text/files/decode';
import { writeText } from './write';

/** A draft that has not changed for this long is stale: it joins the history when another writer posts. */
const STALE_MS = 10_000;
const KEPT_IDS = 200;
const VERSION = 1;

export interface PostedLine {
  /** Without an id, all of a text's drafts count as the same line. */
  id?: string;
  text: string;
  final: boolean;
}

const stateSchema = v.object({
  /** `text` is what the current file holds of the `whole` line. */
  drafts: v.array(
    v.object({ file: v.string(), id: v.string(), text: v.string(), whole: v.string(), at: v.number() }),
  ),
  /** The last lines that joined a history. A stale draft may still go on, so its text is kept in `start`. */
  joined: v.array(v.object({ id: v.string(), start: v.optional(v.string()) })),
});

const savedSchema = v.object({
  version: v.literal(VERSION),
  state: stateSchema,
  /** Saved just before an append. After a crash, this state holds if the history has grown past `size`. */
  next: v.optional(v.object({ state: stateSchema, history: v.string(), size: v.number() })),
});

type State = v.InferOutput<typeof stateSchema>;
type Saved = v.InferOutput<typeof savedSchema>;
type Draft = State['drafts'][number];

const measureFile = async (path: string) => (await stat(path).catch(() => null))?.size ?? 0;

async function loadState(path: string): Promise<State> {
  const saved = parseJson(await readFile(path, 'utf8').catch(() => ''));
  if (!v.is(savedSchema, saved)) return { drafts: [], joined: [] };
  const { next } = saved;
  const state = next && (await measureFile(next.history)) > next.size ? next.state : saved.state;
  // The drafts count as stale, since their writers may not have outlasted the restart.
  return { ...state, drafts: state.drafts.map((draft) => ({ ...draft, at: 0 })) };
}

/** The drafts that the file still holds. A person or a tool may have emptied it. */
async function keepDraftsInFile(drafts: Draft[], path: string): Promise<Draft[]> {
  if (drafts.length === 0) return [];
  const content = decodeText(await readFile(path).catch(() => Buffer.alloc(0)));
  return drafts.filter(({ text }) => content.includes(text.trim()));
}

/** `path` is the file that keeps the ids across a restart. Calls to the result's methods must not overlap. */
export async function openPostedLines(folder: string, path: string, onFailure: (error: unknown) => void) {
  let state = await loadState(path);
  const save = (saved: Omit<Saved, 'version'>) =>
    writeFile(path, JSON.stringify({ version: VERSION, ...saved })).catch(onFailure);

  const findJoined = (id: string) => state.joined.findLast((each) => each.id === id);

  /**
   * A line from its first word that the history lacks. Once `We sold two` has joined it as a stale draft,
   * `We sold two hives` gives `hives`, and `We sold 2 hives` gives `2 hives`.
   */
  function findRest({ id, text }: { id: string; text: string }): string {
    const start = findJoined(id)?.start;
    if (!start) return text;
    const startKeys = listWordKeys(start);
    const firstNew = listWordKeys(text).findIndex((key, at) => key !== startKeys[at]);
    return firstNew < 0 ? '' : text.slice(findOffsetAfter(text, firstNew));
  }

  /** A file's drafts once this line is written, and the other writers' stale ones, which join the history. */
  async function arrangeDrafts(file: string, line: Required<PostedLine>) {
    const oldDrafts = state.drafts.filter((draft) => draft.file === file);
    const others = oldDrafts.filter(({ id }) => id !== line.id);
    const othersInFile = await keepDraftsInFile(others, join(folder, file));
    const text = findRest(line);
    const isBlank = text.trim() === '';
    const staleDrafts = isBlank ? [] : othersInFile.filter(({ at }) => Date.now() - at > STALE_MS);
    const drafts = othersInFile.filter((draft) => !staleDrafts.includes(draft));
    if (!line.final && !isBlank) {
      const draft = { file, id: line.id, text, whole: line.text, at: Date.now() };
      const index = oldDrafts.findIndex(({ id }) => id === line.id);
      drafts.splice(index < 0 ? drafts.length : index, 0, draft);
    }
    // A stale draft with no id is dropped.
    return { drafts, staleDrafts: staleDrafts.filter(({ id }) => id !== '') };
  }

  return {
    /**
     * The writes that a line takes. The tracker gives a final to the oldest draft, unless another has its
     * very words: beside other writers' drafts, it is therefore written as a draft first.
     */
    listWrites(names: FileNames, line: PostedLine): PostedLine[] {
      const isShared = state.drafts.some(({ file, id }) => file === names.current && id !== (line.id ?? ''));
      return line.final && isShared ? [{ ...line, final: false }, line] : [line];
    },

    async write(names: FileNames, { id = '', text, final }: PostedLine) {
      const known = findJoined(id);
      const isAlreadyFinal = known !== undefined && known.start === undefined;
      if (isAlreadyFinal) return;
      const { drafts, staleDrafts } = await arrangeDrafts(names.current, { id, text, final });
      const joined = [
        ...staleDrafts.map((draft) => ({ id: draft.id, start: draft.whole })),
        ...(final && id ? [{ id }] : []),
      ];
      const next = {
        drafts: [...state.drafts.filter(({ file }) => file !== names.current), ...drafts],
        joined: [...state.joined, ...joined].slice(-KEPT_IDS),
      };
      if (joined.length > 0) {
        const history = join(folder, names.history);
        await save({ state, next: { state: next, history, size: await measureFile(history) } });
      }
      await writeText(folder, names, {
        finals: [...staleDrafts.map((draft) => draft.text), ...(final ? [findRest({ id, text })] : [])],
        drafts: drafts.map((draft) => draft.text),
        // If emptying the current file fails, the retry must not append again.
        onAppended: () => {
          state = { ...state, joined: next.joined };
        },
      });
      state = next;
      if (id) await save({ state });
    },

    /** « Nouvelle séance »: no draft of the rehearsal joins the history afterwards. */
    async forgetDrafts() {
      if (state.drafts.length === 0) return;
      state = { ...state, drafts: [] };
      await save({ state });
    },
  };
}
