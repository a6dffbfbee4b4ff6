import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface Props extends ComponentProps<'button'> {
  icon: LucideIcon;
  /** Its name, and its tooltip unless `title` says more. */
  label: string;
}

export function IconButton({ icon: Icon, label, className = 'quiet', ...props }: Props) {
  return (
    <button type="button" className={`icon ${className}`} aria-label={label} title={label} {...props}>
      <Icon />
    </button>
  );
}
