// « Saisie »: what is typed here goes into the server's text files, as a recogniser's lines do.
import { X } from 'lucide-react';
import { type ChangeEvent, type FormEvent, useEffect, useRef } from 'react';
import * as v from 'valibot';
import { causeOf, NoAnswer } from '../../../shared/base/failure';
import { LIMITS } from '../../../shared/base/limits';
import type { Sending, SentLine } from '../../../shared/link/api/line-sender';
import { count, ending } from '../../base/wording';
import { UnreadNotice } from '../../connection/UnreadNotice';
import { IconButton } from '../../controls/IconButton';
import { useKept } from '../../controls/use-kept';
import { useEditor, useStored } from '../../state/context';
import { findWholeWords, isInMidWord, listPosts, NO_LINE, typedLineSchema } from './typed-line';
import { useLineSender } from './use-line-sender';

/** A correction in the middle of the line airs once the typing has paused. */
const PAUSE_MS = 1000;

function Field({ send }: { send(line: SentLine): void }) {
  const { page, loaded, setTyping } = useEditor();
  const { currentLang: lang } = useStored().onAir;
  const [text, setText] = useKept(`text:${page}`, v.string(), '');
  const [kept, keep] = useKept(`line:${page}`, typedLineSchema, NO_LINE);
  const line = useRef(kept);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(pause.current), []);

  function air(words: string, final: boolean) {
    clearTimeout(pause.current);
    const { posts, next } = listPosts(line.current, { page, lang, text: words, final });
    for (const post of posts) send(post);
    line.current = next;
    keep(next);
  }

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

  /** What has aired stays, as a line. A word that has not is kept for next time. */
  function close() {
    const words = findWholeWords(text);
    air(words, true);
    setText(text.trimStart().slice(words.length).trimStart());
    setTyping(false);
  }

  return (
    <form className="row" onSubmit={endLine}>
      <input
        type="text"
        name="typed"
        aria-label="Saisie"
        placeholder={`Saisie (${lang}) : Entrée finit la ligne`}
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
