import { type ClipboardEvent, useId, useMemo, useRef, useState } from 'react';
import { describeError } from '../../shared/base/failure';
import type { Glossary } from '../../shared/settings/schema';
import { formatCount, quoteNames } from '../base/wording';
import { Entries } from '../controls/Entries';
import { Fold, Panel } from '../controls/Panel';
import { useEditor } from '../state/context';
import { mergeGlossary, parseColumns } from './entries';

const MAX_LISTED = 30;
const NO_ENTRY = { from: '', to: '' };
const ANY_SEPARATOR = /[\t;,]/;
/** In the fields of a single entry, a comma only separates columns if the paste has several rows. */
const SURELY_COLUMNS = /\t|[;,].*\n./;

/** The newest entries, narrowed by what is being typed. */
function MatchingEntries({ glossary, filter }: { glossary: Glossary; filter: string }) {
  const { edit } = useEditor();
  const wanted = filter.trim().toLowerCase();
  const found = useMemo(
    () =>
      glossary
        .map((entry, index) => ({ ...entry, index }))
        .filter(({ from, to }) => `${from}\n${to}`.toLowerCase().includes(wanted)),
    [glossary, wanted],
  );
  const remove = (index: number) => edit({ show: { glossary: glossary.filter((_, at) => at !== index) } });
  const entries = found
    .slice(-MAX_LISTED)
    .reverse()
    .map(({ from, to, index }) => ({
      key: index,
      content: (
        <>
          {from} → {to || <i>(retiré)</i>}
        </>
      ),
      removal: `Retirer « ${from} »`,
      remove: () => remove(index),
    }));
  return (
    <>
      <Entries label="Remplacements" entries={entries} />
      {found.length > MAX_LISTED && (
        <p className="hint">
          {formatCount(glossary.length, 'entrée')}. Tapez un mot ci-dessus pour en retrouver une.
        </p>
      )}
    </>
  );
}

export function Replacements() {
  const { settings, loaded, edit, say, goTo } = useEditor();
  const glossary = settings.show.glossary ?? [];
  const id = useId();
  const fromField = useRef<HTMLInputElement>(null);
  const [entry, setEntry] = useState(NO_ENTRY);
  const [columns, setColumns] = useState('');

  /** Resolves to `false` if the entries were refused. */
  async function add(entries: Glossary, skipped: string[] = []): Promise<boolean> {
    const merged = mergeGlossary(glossary, entries);
    const outcome = await edit({ show: { glossary: merged.glossary } });
    // A title may have been taken for a word to remove, or an entry for a title, so the operator is told of both.
    const removed = entries.filter(({ to }) => to === '').map(({ from }) => from);
    const warnings = [
      removed.length > 0 && `À retirer du texte : ${quoteNames(removed)}.`,
      skipped.length > 0 && `Ignoré comme titre : ${quoteNames(skipped)}.`,
    ].filter(Boolean);
    const done = `Glossaire : ${formatCount(merged.added, 'ajout')}, ${formatCount(merged.replaced, 'remplacement')}.`;
    if (outcome === 'saved') say([done, ...warnings].join(' '), warnings.length > 0 ? 'warning' : 'good');
    return outcome !== 'refused';
  }

  async function addEntry() {
    const from = entry.from.trim();
    fromField.current?.focus();
    if (!from) return;
    setEntry(NO_ENTRY);
    if (await add([{ from, to: entry.to.trim() }])) return;
    // A refusal can come once the next entry is being typed; the status line then names this one.
    setEntry((typed) => (typed.from || typed.to ? typed : entry));
  }

  async function addColumns(text: string) {
    try {
      const { entries, skipped } = parseColumns(text);
      setColumns('');
      if (!(await add(entries, skipped))) setColumns((typed) => (typed ? `${text}\n${typed}` : text));
    } catch (error) {
      setColumns(text);
      goTo('glossaire', 'show.glossary');
      say(`Glossaire inchangé : ${describeError(error)}.`, 'error');
    }
  }

  /** Makes a paste handler that adds the text as columns if it matches `tablePattern`. */
  const createPasteHandler = (tablePattern: RegExp) => (event: ClipboardEvent) => {
    const text = event.clipboardData.getData('text/plain');
    if (!tablePattern.test(text)) return;
    event.preventDefault();
    void addColumns(text);
  };

  return (
    <Panel title="Remplacements" disabled={!loaded}>
      <form
        className="stack"
        onPaste={createPasteHandler(SURELY_COLUMNS)}
        onSubmit={(event) => {
          event.preventDefault();
          void addEntry();
        }}
      >
        {(['from', 'to'] as const).map((side) => (
          <div className="row" key={side}>
            <label htmlFor={id + side}>{side === 'from' ? 'Mot reçu' : 'À afficher'}</label>
            <input
              id={id + side}
              ref={side === 'from' ? fromField : undefined}
              type="text"
              autoComplete="off"
              placeholder={side === 'to' ? 'vide : le mot est retiré' : undefined}
              value={entry[side]}
              onChange={({ target }) => setEntry({ ...entry, [side]: target.value })}
            />
          </div>
        ))}
        <button type="submit">Ajouter au glossaire</button>
      </form>
      <MatchingEntries glossary={glossary} filter={entry.from} />
      <Fold title="Depuis un tableur">
        <div className="field">
          <label htmlFor={id}>Collez ici deux colonnes d’un tableur</label>
          <textarea
            id={id}
            name="show.glossary"
            rows={2}
            value={columns}
            onPaste={createPasteHandler(ANY_SEPARATOR)}
            onChange={({ target }) => setColumns(target.value)}
          />
        </div>
        {columns.trim() && (
          <button type="button" onClick={() => addColumns(columns)}>
            Ajouter ces colonnes
          </button>
        )}
      </Fold>
    </Panel>
  );
}
