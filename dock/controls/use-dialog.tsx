import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';

export interface Question {
  title: string;
  detail?: ReactNode;
  /** Asks for a name, starting from this one. */
  name?: string;
  /** Why a name is refused, or `null` if it is fine. */
  check?(name: string): string | null;
  confirm?: 'Valider' | 'Supprimer' | 'Remplacer';
}

/** Resolves to the name given (`''` if none was asked for), or to `null` if the operator cancels. */
export type Ask = (question: Question) => Promise<string | null>;

function Dialog({ question, answer }: { question: Question; answer(value: string | null): void }) {
  const { title, detail, check, confirm = 'Valider' } = question;
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [name, setName] = useState(question.name);
  const [problem, setProblem] = useState<string | null>(null);

  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = document.activeElement;
    element?.showModal();
    element?.querySelector<HTMLElement>('input, [type=submit]')?.focus();
    element?.querySelector('input')?.select();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={() => answer(null)}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const given = name?.trim() ?? '';
          const refusal = (given && check?.(given)) || null;
          if (refusal) setProblem(refusal);
          else answer(given);
        }}
      >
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
          <button type="submit" className={confirm === 'Valider' ? 'primary' : 'danger'}>
            {confirm}
          </button>
          <button type="button" onClick={() => answer(null)}>
            Annuler
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** In-page questions. `prompt` and `confirm` would freeze the dock, its saves included. */
export function useDialog(): [ReactNode, Ask] {
  const [dialog, setDialog] = useState<ReactNode>(null);
  const ask: Ask = (question) =>
    new Promise((resolve) => {
      function answer(value: string | null) {
        setDialog(null);
        resolve(value);
      }
      setDialog(<Dialog key={question.title} question={question} answer={answer} />);
    });
  return [dialog, ask];
}
