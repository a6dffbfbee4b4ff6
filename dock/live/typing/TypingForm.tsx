// « Saisie »: what is typed here goes into the server's text files, as a recogniser's lines do.
import { X } from 'lucide-react';
import { type ChangeEvent, type FormEvent, useEffect, useId, useRef } from 'react';
import * as v from 'valibot';
import { describeError, NoAnswer } from '../../../shared/base/failure';
import { LIMITS } from '../../../shared/base/limits';
import { createUniqueName } from '../../../shared/base/unique-name';
import { useLatest } from '../../../shared/base/use-latest';
import { type LineSenderState, type SentLine, sentLineSchema } from '../../../shared/link/api/line-sender';
import { formatCount, toSentenceEnd } from '../../base/wording';
import { UnreadNotice } from '../../connection/UnreadNotice';
import { IconButton } from '../../controls/IconButton';
import { useSessionValue } from '../../controls/use-session-value';
import { useEditor, usePageState } from '../../state/context';
import { useLineSender } from './use-line-sender';
import { findWholeWords, isInMidWord } from './whole-words';

/** A correction in the middle of the line airs once the typing has paused. */
const PAUSE_MS = 1000;

function Field({ send }: { send(line: SentLine): void }) {
  const { page, loaded, setTyping } = useEditor();
  const { currentLang: lang, show } = usePageState().onAir;
  const id = useId();
  const [text, setText] = useSessionValue(`text:${page}`, v.string(), '');
  /** The last draft sent for the line that is being typed. */
  const [draft, setDraft] = useSessionValue(`line:${page}`, v.nullable(sentLineSchema), null);
  const pauseTimer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(pauseTimer.current), []);

  const airWords = useLatest((words: string, final: boolean) => {
    clearTimeout(pauseTimer.current);
    const line = { surtitreId: createUniqueName(), page, lang, ...draft, text: words, final };
    const hasChanged = words !== (draft?.text ?? '');
    const endsLine = final && words !== '';
    if (hasChanged || endsLine) send(line);
    setDraft(final || !words ? null : line);
  });

  /** Makes a final line of the words that have aired, and takes them out of the field. */
  const endAiredWords = useLatest(() => {
    const words = findWholeWords(text);
    airWords(words, true);
    setText(text.trimStart().slice(words.length).trimStart());
  });

  // A clear or a change of language starts a new line. Otherwise, correcting a cleared word would keep the
  // whole line off the air.
  const lineBreakKey = loaded ? `${lang} ${show.cleared?.id}` : undefined;
  const lastBreakKey = useRef(lineBreakKey);
  useEffect(() => {
    if (lastBreakKey.current && lineBreakKey !== lastBreakKey.current) endAiredWords();
    lastBreakKey.current = lineBreakKey;
  }, [lineBreakKey, endAiredWords]);

  function onChange({ target: { value, selectionStart } }: ChangeEvent<HTMLInputElement>) {
    setText(value);
    clearTimeout(pauseTimer.current);
    if (isInMidWord(value, selectionStart))
      pauseTimer.current = setTimeout(airWords, PAUSE_MS, findWholeWords(value), false);
    else airWords(findWholeWords(value), false);
  }

  function endLine(event: FormEvent) {
    event.preventDefault();
    airWords(text.trim(), true);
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
        onChange={onChange}
      />
      <IconButton icon={X} label="Fermer le champ" onClick={close} />
    </form>
  );
}

function WaitingNotice({ waiting, failure }: LineSenderState) {
  if (!failure) return null;
  const cause = failure instanceof NoAnswer ? 'le serveur ne répond pas' : describeError(failure);
  const lines = Math.max(1, waiting.filter(({ text }) => text !== '').length);
  return (
    <p className="hint" data-tone="warning" role="alert">
      {formatCount(lines, 'ligne attend', 'lignes attendent')} : {toSentenceEnd(cause)} Rien n’est perdu,
      continuez.
    </p>
  );
}

/** Lines that wait for the server are still sent after the field is closed. */
export function TypingForm({ server }: { server: string }) {
  const { page, isTyping } = useEditor();
  const { send, sending } = useLineSender(server);
  return (
    <>
      <WaitingNotice {...sending} />
      {isTyping && <UnreadNotice />}
      {isTyping && <Field key={page} send={send} />}
    </>
  );
}
