import {
  type KeyboardEvent,
  type ReactNode,
  type SyntheticEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { dropSecondClick } from './double-click';

/** A sudden question takes no answer for this long, since the operator has not seen it yet. */
const LOCK_MS = 700;

interface Question {
  title: string;
  detail?: ReactNode;
  /** If set, the dialog has a text field, which starts with this name. */
  name?: string;
  /** Why a name is refused, or `null` if it is fine. */
  check?(name: string): string | null;
  confirm?: 'Valider' | 'Supprimer' | 'Remplacer';
  /** Set if the operator did not ask for it, and may be pressing a key for something else. */
  sudden?: boolean;
}

/** Resolves to the name given (`''` if none was asked for), or to `null` if the operator cancels. */
export type Ask = (question: Question) => Promise<string | null>;

/** The Enter that opened the dialog must not also confirm it, if the key is held down. */
function ignoreHeldEnter(event: KeyboardEvent) {
  if (event.repeat && event.key === 'Enter') event.preventDefault();
}

function Dialog({ question, answer }: { question: Question; answer(value: string | null): void }) {
  const { title, detail, check, confirm = 'Valider' } = question;
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [name, setName] = useState(question.name);
  const [problem, setProblem] = useState<string | null>(null);
  const [isLocked, setLocked] = useState(question.sudden === true);

  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = document.activeElement;
    element?.showModal();
    const timer = setTimeout(setLocked, LOCK_MS, false);
    return () => {
      clearTimeout(timer);
      dropSecondClick();
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  useLayoutEffect(() => {
    if (isLocked) return;
    dialog.current?.querySelector<HTMLElement>('input, [type=submit]')?.focus();
    dialog.current?.querySelector('input')?.select();
  }, [isLocked]);

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    const givenName = name?.trim() ?? '';
    const refusal = givenName ? check?.(givenName) : null;
    if (refusal) setProblem(refusal);
    else answer(givenName);
  }

  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={() => answer(null)} onKeyDown={ignoreHeldEnter}>
      <form className="stack" onSubmit={submit}>
        <h2 id={id}>{title}</h2>
        {detail}
        {name !== undefined && (
          <input
            type="text"
            aria-labelledby={id}
            aria-invalid={problem !== null}
            autoComplete="off"
            value={name}
            onChange={({ target }) => {
              setName(target.value);
              setProblem(null);
            }}
          />
        )}
        {problem && (
          <p role="alert" data-tone="error">
            {problem}
          </p>
        )}
        <div className="buttons">
          <button type="submit" disabled={isLocked} className={confirm === 'Valider' ? 'primary' : 'danger'}>
            {confirm}
          </button>
          <button type="button" disabled={isLocked} onClick={() => answer(null)}>
            Annuler
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** Asks questions in the page itself. `prompt` and `confirm` would freeze the dock, its saves included. */
export function useDialog(): [ReactNode, Ask] {
  const [dialog, setDialog] = useState<ReactNode>(null);
  const cancelOpenQuestion = useRef(() => {});
  const questionCount = useRef(0);
  const ask: Ask = (question) =>
    new Promise((resolve) => {
      function answer(value: string | null) {
        setDialog(null);
        resolve(value);
      }
      cancelOpenQuestion.current();
      cancelOpenQuestion.current = () => resolve(null);
      setDialog(<Dialog key={++questionCount.current} question={question} answer={answer} />);
    });
  return [dialog, ask];
}
