import { type ClipboardEvent, useId, useRef, useState } from 'react';
import { causeOf } from '../../shared/failure';
import type { Glossary } from '../../shared/settings/schema';
import { Fold } from '../controls/Panel';
import { useTyping } from '../controls/use-typing';
import { useEditor } from '../state/context';
import { count, quoted } from '../wording';
import { mergeGlossary, parseColumns, parseWords } from './entries';
import './glossary.css';

const LISTED = 30;

/** The newest entries, narrowed by what is being typed. */
function Entries({ glossary, filter }: { glossary: Glossary; filter: string }) {
  const { edit } = useEditor();
  const wanted = filter.trim().toLowerCase();
  const found = glossary
    .map((entry, index) => ({ ...entry, index }))
    .filter(({ from, to }) => `${from}\n${to}`.toLowerCase().includes(wanted));
  const remove = (index: number) => edit({ show: { glossary: glossary.filter((_, at) => at !== index) } });
  return (
    <>
      <ul className="entries">
        {found
          .slice(-LISTED)
          .reverse()
          .map(({ from, to, index }) => (
            <li key={index}>
              <span>
                {from} → {to || <i>(retiré)</i>}
              </span>
              <button type="button" aria-label={`Retirer « ${from} »`} onClick={() => remove(index)}>
                ×
              </button>
            </li>
          ))}
      </ul>
      <p className="hint">
        {count(glossary.length, 'entrée')} pour cette page.
        {found.length > LISTED && ' Tapez un mot ci-dessus pour en retrouver une.'}
      </p>
    </>
  );
}

function MaskedWords() {
  const { settings, edit } = useEditor();
  const id = useId();
  const typing = useTyping({
    value: (settings.show.masked ?? []).join('\n'),
    parse: (text) => parseWords(text).join('\n'),
    apply: (text) => edit({ show: { masked: text ? parseWords(text) : undefined } }),
  });
  return (
    <div className="field">
      <label htmlFor={id}>Mots masqués par des astérisques, un par ligne</label>
      <textarea id={id} name="show.masked" rows={3} {...typing} />
    </div>
  );
}

export function GlossaryPanel() {
  const { settings, loaded, edit, say } = useEditor();
  const glossary = settings.show.glossary ?? [];
  const id = useId();
  const first = useRef<HTMLInputElement>(null);
  const [entry, setEntry] = useState({ from: '', to: '' });
  const [columns, setColumns] = useState('');

  function add(entries: Glossary): boolean {
    const merged = mergeGlossary(glossary, entries);
    if (!edit({ show: { glossary: merged.glossary } })) return false;
    // A spreadsheet's title row reads as a word to remove, so removals are named.
    const removed = entries.filter(({ to }) => to === '').map(({ from }) => from);
    const removals = removed.length > 0 ? ` À retirer du texte : ${quoted(removed)}.` : '';
    const done = `Glossaire : ${count(merged.added, 'ajout')}, ${count(merged.replaced, 'remplacement')}.`;
    say(done + removals, removals ? 'warning' : 'good');
    return true;
  }

  function addColumns(text: string) {
    try {
      setColumns(add(parseColumns(text)) ? '' : text);
    } catch (error) {
      setColumns(text);
      say(`Glossaire inchangé : ${causeOf(error)}.`, 'error');
    }
  }

  function pasteColumns(event: ClipboardEvent) {
    const text = event.clipboardData.getData('text/plain');
    if (!text.includes('\t')) return;
    event.preventDefault();
    addColumns(text);
  }

  return (
    <Fold title="Glossaire et mots masqués" disabled={!loaded}>
      <form
        className="stack"
        onPaste={pasteColumns}
        onSubmit={(event) => {
          event.preventDefault();
          const from = entry.from.trim();
          if (from && add([{ from, to: entry.to.trim() }])) setEntry({ from: '', to: '' });
          first.current?.focus();
        }}
      >
        {(['from', 'to'] as const).map((side) => (
          <div className="row" key={side}>
            <label htmlFor={id + side}>{side === 'from' ? 'Mot reçu' : 'À afficher'}</label>
            <input
              id={id + side}
              ref={side === 'from' ? first : undefined}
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
      <Entries glossary={glossary} filter={entry.from} />
      <div className="field">
        <label htmlFor={id}>Collez ici deux colonnes d’un tableur</label>
        <textarea
          id={id}
          name="show.glossary"
          rows={2}
          value={columns}
          onPaste={pasteColumns}
          onChange={({ target }) => setColumns(target.value)}
        />
      </div>
      {columns.trim() && (
        <button type="button" onClick={() => addColumns(columns)}>
          Ajouter ces colonnes
        </button>
      )}
      <MaskedWords />
    </Fold>
  );
}
