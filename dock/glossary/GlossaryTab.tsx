import { MaskedWords } from './MaskedWords';
import { Replacements } from './Replacements';

export function GlossaryTab() {
  return (
    <div className="panels">
      <MaskedWords />
      <Replacements />
    </div>
  );
}
