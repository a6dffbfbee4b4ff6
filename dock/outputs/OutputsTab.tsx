import { CaptionsPanel } from './CaptionsPanel';
import { PhonesPanel } from './phones/PhonesPanel';
import { TranscriptPanel } from './transcript/TranscriptPanel';

export function OutputsTab() {
  return (
    <div className="panels">
      <PhonesPanel />
      <div className="stack">
        <CaptionsPanel />
        <TranscriptPanel />
      </div>
    </div>
  );
}
