import { Plus } from 'lucide-react';
import { type ClipboardEvent, type FormEvent, useState } from 'react';
import { formatCount } from '../base/wording';
import { Entries } from '../controls/Entries';
import { IconButton } from '../controls/IconButton';
import { Panel } from '../controls/Panel';
import { toGlossaryKey } from '../state/change';
import { useEditor } from '../state/context';
import { parseWords } from './entries';

const MAX_LISTED = 60;

/** A masked word is added or removed, but never edited: while half typed, it would no longer be masked. */
export function MaskedWords() {
  const { settings, loaded, edit, say } = useEditor();
  const { masked = [] } = settings.show;
  const [typed, setTyped] = useState('');
  const save = (words: string[]) => edit({ show: { masked: words.length > 0 ? words : undefined } });

  async function add(event: FormEvent) {
    event.preventDefault();
    const known = new Set(masked.map(toGlossaryKey));
    const words = parseWords(typed);
    const added = words.filter((word) => !known.has(toGlossaryKey(word)));
    setTyped('');
    if (added.length === 0) {
      if (words.length > 0) say('Ce mot est déjà masqué.');
      return;
    }
    // Refused words go back into the field, before whatever has been typed since.
    if ((await save([...masked, ...added])) === 'refused')
      setTyped((typedSince) => (typedSince ? `${typed}, ${typedSince}` : typed));
  }

  /** A field of one line would join a pasted column into one phrase. */
  function onPaste(event: ClipboardEvent) {
    const text = event.clipboardData.getData('text/plain');
    if (!/[\n\t]/.test(text)) return;
    event.preventDefault();
    setTyped(parseWords(`${typed}\n${text}`).join(', '));
  }

  const isLong = masked.length > MAX_LISTED;
  const found = masked.filter((word) => !isLong || toGlossaryKey(word).includes(toGlossaryKey(typed)));
  const entries = [...new Set(found)]
    .slice(-MAX_LISTED)
    .reverse()
    .map((word) => ({
      key: word,
      content: word,
      removal: `Ne plus masquer « ${word} »`,
      remove: () => save(masked.filter((each) => each !== word)),
    }));
  return (
    <Panel title="Mots masqués" id="masked" disabled={!loaded}>
      <form className="row" title="Un mot masqué s’affiche en astérisques" onSubmit={add}>
        <input
          type="text"
          name="show.masked"
          aria-label="Mot à masquer"
          placeholder="Mot à masquer"
          autoComplete="off"
          value={typed}
          onPaste={onPaste}
          onChange={({ target }) => setTyped(target.value)}
        />
        <IconButton type="submit" className="" icon={Plus} label="Ajouter aux mots masqués" />
      </form>
      <Entries label="Mots masqués" entries={entries} />
      {isLong && (
        <p className="hint">{formatCount(masked.length, 'mot')}. Tapez-en un ci-dessus pour le retrouver.</p>
      )}
    </Panel>
  );
}
