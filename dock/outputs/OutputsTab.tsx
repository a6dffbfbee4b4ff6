import { CaptionsPanel } from './CaptionsPanel';
import { CaptionUrlFold } from './CaptionUrlFold';
import { PhonesPanel } from './phones/PhonesPanel';
import { TranscriptPanel } from './transcript/TranscriptPanel';

export function OutputsTab() {
  return (
    <div className="panels">
      <PhonesPanel />
      <div className="stack">
        <CaptionsPanel />
        <CaptionUrlFold />
        <TranscriptPanel />
      </div>
    </div>
  );
}
