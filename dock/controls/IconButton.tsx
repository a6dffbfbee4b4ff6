import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, memo } from 'react';

/** An icon is memoised: the editor has dozens, and is drawn again at each step of a slider. */
export const Icon = memo(({ of: Shape }: { of: LucideIcon }) => <Shape />);

interface Props extends ComponentProps<'button'> {
  icon: LucideIcon;
  /** The button's name, and its tooltip unless `title` says more. */
  label: string;
}

export function IconButton({ icon, label, className = 'quiet', ...props }: Props) {
  return (
    <button type="button" className={`icon ${className}`} aria-label={label} title={label} {...props}>
      <Icon of={icon} />
    </button>
  );
}
