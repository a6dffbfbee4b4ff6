// « Saisie »: what is typed here goes into the server's text files, as a recogniser's lines do.
import { X } from 'lucide-react';
import { type ChangeEvent, type FormEvent, useEffect, useId, useRef } from 'react';
import * as v from 'valibot';
import { causeOf, NoAnswer } from '../../../shared/base/failure';
import { LIMITS } from '../../../shared/base/limits';
import { uniqueName } from '../../../shared/base/unique-name';
import { useLatest } from '../../../shared/base/use-latest';
import { type Sending, type SentLine, sentLineSchema } from '../../../shared/link/api/line-sender';
import { count, ending } from '../../base/wording';
import { UnreadNotice } from '../../connection/UnreadNotice';
import { IconButton } from '../../controls/IconButton';
import { useKept } from '../../controls/use-kept';
import { useEditor, useStored } from '../../state/context';
import { useLineSender } from './use-line-sender';
import { findWholeWords, isInMidWord } from './whole-words';

/** A correction in the middle of the line airs once the typing has paused. */
const PAUSE_MS = 1000;

function Field({ send }: { send(line: SentLine): void }) {
  const { page, loaded, setTyping } = useEditor();
  const { currentLang: lang, show } = useStored().onAir;
  const id = useId();
  const [text, setText] = useKept(`text:${page}`, v.string(), '');
  /** The last draft that was sent of the line. */
  const [draft, setDraft] = useKept(`line:${page}`, v.nullable(sentLineSchema), null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(pause.current), []);

  const air = useLatest((words: string, final: boolean) => {
    clearTimeout(pause.current);
    const line = { surtitreId: uniqueName(), page, lang, ...draft, text: words, final };
    if (words !== (draft?.text ?? '') || (final && words)) send(line);
    setDraft(final || !words ? null : line);
  });

  /** The words that have aired make a line, and leave the field. */
  const endAiredWords = useLatest(() => {
    const words = findWholeWords(text);
    air(words, true);
    setText(text.trimStart().slice(words.length).trimStart());
  });

  // What follows a clear or a change of language is a new line: correcting a cleared word would keep it all off.
  const turn = loaded ? `${lang} ${show.cleared?.id}` : undefined;
  const lastTurn = useRef(turn);
  useEffect(() => {
    if (lastTurn.current && turn !== lastTurn.current) endAiredWords();
    lastTurn.current = turn;
  }, [turn, endAiredWords]);

  function change({ target: { value, selectionStart } }: ChangeEvent<HTMLInputElement>) {
    setText(value);
    clearTimeout(pause.current);
    if (isInMidWord(value, selectionStart))
      pause.current = setTimeout(air, PAUSE_MS, findWholeWords(value), false);
    else air(findWholeWords(value), false);
  }

  function endLine(event: FormEvent) {
    event.preventDefault();
    air(text.trim(), true);
    setText('');
  }

  function close() {
    endAiredWords();
    setTyping(false);
  }

  return (
    <form className="row" onSubmit={endLine}>
      <label htmlFor={id}>Saisie</label>
      <input
        id={id}
        type="text"
        name="typed"
        placeholder="Entrée finit la ligne"
        title="Chaque mot passe à l’antenne à l’espace qui le suit."
        autoComplete="off"
        lang={lang}
        dir="auto"
        maxLength={LIMITS.lineLength}
        disabled={!loaded}
        value={text}
        onChange={change}
      />
      <IconButton icon={X} label="Fermer le champ" onClick={close} />
    </form>
  );
}

function Waiting({ waiting, failure }: Sending) {
  if (!failure) return null;
  const cause = failure instanceof NoAnswer ? 'le serveur ne répond pas' : causeOf(failure);
  const lines = Math.max(1, waiting.filter(({ text }) => text !== '').length);
  return (
    <p className="hint" data-tone="warning" role="alert">
      {count(lines, 'ligne attend', 'lignes attendent')} : {ending(cause)} Rien n’est perdu, continuez.
    </p>
  );
}

/** Lines that wait for the server still go once the field is closed. */
export function TypingForm({ server }: { server: string }) {
  const { page, isTyping } = useEditor();
  const { send, sending } = useLineSender(server);
  return (
    <>
      <Waiting {...sending} />
      {isTyping && <UnreadNotice />}
      {isTyping && <Field key={page} send={send} />}
    </>
  );
}
