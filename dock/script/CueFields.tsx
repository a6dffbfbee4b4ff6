import { useRef } from 'react';
import { LIMITS } from '../../shared/base/limits';
import { Correction } from '../controls/Correction';

/** Resolves to whether the text is stored. */
export type OnMend = (n: number, column: number, text: string) => Promise<boolean>;

interface Props {
  n: number;
  languages: string[];
  texts: string[];
  onMend: OnMend;
  onEnd(): void;
}

/** Retypes a cue. Only the languages that were changed here are sent: another dock may be mending another. */
export function CueFields({ n, languages, texts, onMend, onEnd }: Props) {
  const start = useRef(texts).current;

  async function end(typed?: string[]) {
    for (const [column, text] of typed?.entries() ?? [])
      if (text !== start[column] && !(await onMend(n, column, text))) return;
    onEnd();
  }

  return (
    <div className="stack">
      <small>{n}</small>
      <Correction
        start={start}
        names={languages.length > 1 ? languages : undefined}
        longest={LIMITS.lineLength}
        lines
        onEnd={end}
      />
    </div>
  );
}
