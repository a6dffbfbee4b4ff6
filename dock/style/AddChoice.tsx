import { Plus } from 'lucide-react';
import { Entries } from '../controls/Entries';
import { IconButton } from '../controls/IconButton';
import { useEditor } from '../state/context';

interface Props {
  /** The list of `show` that holds what was added. */
  list: 'languages' | 'fonts';
  label: string;
  help: string;
  /** What to say of a text that `parse` refuses. */
  refusal: string;
  /** The value that a text stands for, or `null`. */
  parse(text: string): string | null;
  /** What to say once a value is added. */
  describeAdded(value: string): string;
}

function AddedChoices({ list }: Pick<Props, 'list'>) {
  const { settings, edit } = useEditor();
  const values = settings.show[list] ?? [];
  const remove = (value: string) =>
    edit({ show: { [list]: values.length > 1 ? values.filter((each) => each !== value) : undefined } });
  const entries = values.map((value) => ({
    key: value,
    content: value,
    removal: `Ôter « ${value} » de la liste`,
    remove: () => remove(value),
  }));
  return <Entries label="Ajouts" entries={entries} />;
}

/** A button that adds an option to a select. The option is not selected, since that would change what is on air. */
export function AddChoice({ list, label, help, refusal, parse, describeAdded }: Props) {
  const { pageSettings, page, edit, ask, say } = useEditor();

  async function add() {
    const detail = (
      <>
        <AddedChoices list={list} />
        <p className="hint">{help}</p>
      </>
    );
    const text = await ask({
      title: label,
      detail,
      name: '',
      check: (typed) => (parse(typed) ? null : refusal),
    });
    const value = text && parse(text);
    if (!value) return;
    const values = new Set([...(pageSettings[page].state.get().settings.show[list] ?? []), value]);
    if ((await edit({ show: { [list]: [...values] } })) === 'saved') say(describeAdded(value));
  }

  return <IconButton className="" icon={Plus} label={label} onClick={add} />;
}
