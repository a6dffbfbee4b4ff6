import type { PresetList } from '../style/presets/use-preset-list';
import { CaptionsPanel } from './CaptionsPanel';
import { CaptionUrlFold } from './CaptionUrlFold';
import { PhonesPanel } from './phones/PhonesPanel';
import { TranscriptPanel } from './transcript/TranscriptPanel';
import { VariantsPanel } from './variants/VariantsPanel';

export function OutputsTab({ presets }: { presets: PresetList }) {
  return (
    <div className="panels">
      <div className="stack">
        <VariantsPanel presets={presets} />
        <PhonesPanel />
      </div>
      <div className="stack">
        <CaptionsPanel />
        <CaptionUrlFold />
        <TranscriptPanel />
      </div>
    </div>
  );
}
