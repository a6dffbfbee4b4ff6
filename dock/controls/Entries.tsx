import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dropSecondClick } from './double-click';
import { IconButton } from './IconButton';

interface Entry {
  key: string | number;
  content: ReactNode;
  /** The name of the button that removes the entry. */
  removal: string;
  remove(): unknown;
}

/** A list from which items are taken out one by one. */
export function Entries({ label, entries }: { label: string; entries: Entry[] }) {
  return (
    <ul className="entries" aria-label={label}>
      {entries.map(({ key, content, removal, remove }) => (
        <li key={key}>
          <span dir="auto">{content}</span>
          <IconButton
            icon={X}
            label={removal}
            onClick={() => {
              dropSecondClick();
              remove();
            }}
          />
        </li>
      ))}
    </ul>
  );
}
